package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/machine"
)

// playInWindow is playHeadless with a window, which closes when ctx ends.
func (j *job) playInWindow(context.Context, *cobra.Command) (*machine.Machine, error) {
	return nil, errors.New("this build has no window: run with --headless")
}
