package guest

import (
	"slices"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/opcode"
)

// A slot is a stub in the ROM that runs Go code, so that a vector can point at it.
type slot struct {
	at  board.Address
	run func()
}

// A hook is one link in a vector's chain of handlers.
type hook struct {
	*slot
	previous board.Address
}

// hooks keeps the slots that are out of use too, since the ROM is finite.
type hooks struct {
	live []*hook
	free []*slot
}

// Hook points a vector at handler, which may call next to run the handler that was there.
func (g *Guest) Hook(vector byte, handler func(next func())) (unhook func()) {
	h := &hook{g.takeSlot(), g.board.Vector(vector)}
	next := func() {
		if h.previous != (board.Address{}) {
			g.board.Chain(h.previous)
		}
	}
	h.run = func() { handler(next) }
	g.hooks.live = append(g.hooks.live, h)
	g.board.SetVector(vector, h.at)
	return func() {
		i := slices.Index(g.hooks.live, h)
		if i < 0 {
			return
		}
		if g.board.Vector(vector) == h.at {
			g.board.SetVector(vector, h.previous)
		}
		for _, later := range g.hooks.live[i+1:] {
			if later.previous == h.at {
				later.previous = h.previous
			}
		}
		h.run = next // for an interrupt that is already on its way here
		g.hooks.live, g.hooks.free = slices.Delete(g.hooks.live, i, i+1), append(g.hooks.free, h.slot)
	}
}

func (g *Guest) takeSlot() *slot {
	if last := len(g.hooks.free) - 1; last >= 0 {
		s := g.hooks.free[last]
		g.hooks.free = g.hooks.free[:last]
		return s
	}
	s := new(slot)
	s.at = g.board.AddTrap(func(*board.Board) { s.run() })
	g.board.AddCode(opcode.IRET)
	return s
}
