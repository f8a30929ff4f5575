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
	vector   byte
	previous board.Address
	next     func() // runs previous
}

// hooks keeps the slots that are out of use too, since the ROM is finite.
type hooks struct {
	live []*hook
	free []*slot
}

// Hook points a vector at handler, which may call next to run the handler that was there.
func (g *Guest) Hook(vector byte, handler func(next func())) (unhook func()) {
	h := g.newHook(vector, handler)
	g.link(h)
	return func() {
		if g.unlink(h) {
			h.run = h.next // for an interrupt that is already on its way here
			g.hooks.free = append(g.hooks.free, h.slot)
		}
	}
}

func (g *Guest) newHook(vector byte, handler func(next func())) *hook {
	h := &hook{slot: g.takeSlot(), vector: vector}
	h.next = func() {
		if h.previous != (board.Address{}) {
			g.board.Chain(h.previous)
		}
	}
	h.run = func() { handler(h.next) }
	return h
}

// link puts a hook at the head of its vector's chain.
func (g *Guest) link(h *hook) {
	h.previous = g.board.Vector(h.vector)
	g.hooks.live = append(g.hooks.live, h)
	g.board.SetVector(h.vector, h.at)
}

// unlink takes a hook out of its chain, and reports whether it was there.
func (g *Guest) unlink(h *hook) bool {
	i := slices.Index(g.hooks.live, h)
	if i < 0 {
		return false
	}
	if g.board.Vector(h.vector) == h.at {
		g.board.SetVector(h.vector, h.previous)
	}
	for _, later := range g.hooks.live[i+1:] {
		if later.previous == h.at {
			later.previous = h.previous
		}
	}
	g.hooks.live = slices.Delete(g.hooks.live, i, i+1)
	return true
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
