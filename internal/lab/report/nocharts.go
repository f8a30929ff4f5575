//go:build nocharts

package report

import (
	"errors"
	"io"

	"github.com/retro/retro/internal/inspect"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/run"
)

// A Page cannot be written in this build. The charts and their fonts are
// nearly half of the program, so the site's first download leaves them out.
type Page struct{}

// NewPage returns one.
func NewPage(lab.Result, string) Page { return Page{} }

// InspectionPage returns one too.
func InspectionPage(run.Program, *inspect.Report, string) (Page, error) { return Page{}, nil }

// Write fails.
func (Page) Write(io.Writer) error {
	return errors.New("this build has no charts: build it without the tag nocharts")
}
