package window

import (
	"context"
	"errors"
	"testing"

	"github.com/retro/retro/internal/gui/host"
)

// A turnCounter is a page that only counts the turns that it is given.
type turnCounter struct {
	host.Page
	turns int
}

func (p *turnCounter) Yield() { p.turns++ }

func TestLongWorkGivesThePageItsTurns(t *testing.T) {
	page := new(turnCounter)
	ctx, cancel := context.WithCancel(t.Context())
	shared := (&View{stack: &stack{page: page}}).Sharing(ctx)
	before := shared.Err()
	cancel()
	if after := shared.Err(); before != nil || !errors.Is(after, context.Canceled) || page.turns != 2 {
		t.Errorf("got %v and then %v, with %d turns for the page", before, after, page.turns)
	}
	if (&View{stack: &stack{}}).Sharing(ctx) != ctx {
		t.Error("a desktop's window, which has threads, changed the context")
	}
}
