package guest

import "github.com/retro/retro/internal/board"

// A slot is a Go handler's stub in the ROM, so that a vector can point at it.
type slot struct {
	at       board.Address
	previous board.Address
	handler  func(next func()) // nil once unhooked
}

// hooks keeps the slots that are out of use, since the ROM is finite.
type hooks struct{ free []*slot }

const opIRET = 0xCF

// Hook points a vector at handler, which may call next to run the handler that was there.
func (g *Guest) Hook(vector byte, handler func(next func())) (unhook func()) {
	s := g.takeSlot()
	s.handler, s.previous = handler, g.board.Vector(vector)
	g.board.SetVector(vector, s.at)
	hooked := true
	return func() {
		if !hooked {
			return
		}
		hooked, s.handler = false, nil
		// If a later hook chains to this slot, it has to stay and pass calls through.
		if g.board.Vector(vector) == s.at {
			g.board.SetVector(vector, s.previous)
			g.hooks.free = append(g.hooks.free, s)
		}
	}
}

func (g *Guest) takeSlot() *slot {
	if last := len(g.hooks.free) - 1; last >= 0 {
		s := g.hooks.free[last]
		g.hooks.free = g.hooks.free[:last]
		return s
	}
	s := new(slot)
	next := func() {
		if s.previous != (board.Address{}) {
			g.board.Chain(s.previous)
		}
	}
	s.at = g.board.AddLeaf(func() {
		if s.handler == nil {
			next()
			return
		}
		s.handler(next)
	})
	g.board.AddCode(opIRET)
	return s
}
