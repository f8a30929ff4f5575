package video

import "github.com/retro/retro/internal/pc/pages"

// A Snapshot is a card at one moment, with the frame that it was scanning. It
// never changes.
type Snapshot struct {
	state                 state
	memory, picture, tube pages.Image
}

// Snapshot copies the card. It shares what has not changed with previous, which may be nil.
func (c *Card) Snapshot(previous *Snapshot) *Snapshot {
	if previous == nil {
		previous = new(Snapshot)
	}
	s := &Snapshot{
		state:   c.state,
		memory:  pages.Capture(c.memory[:], previous.memory),
		picture: pages.Capture(c.picture.Pix, previous.picture),
	}
	s.state.picture.Pix, s.state.tube.Pix = nil, nil
	s.tube = s.picture
	if c.tubeAhead {
		s.tube = pages.Capture(c.tube.Pix, s.picture)
	}
	return s
}

// Restore returns a new card that goes on as the one in the snapshot would have.
func (s *Snapshot) Restore() *Card {
	c := &Card{state: s.state, memory: new(memory)}
	s.memory.CopyTo(c.memory[:])
	c.picture.Pix, c.tube.Pix = s.picture.Bytes(), s.tube.Bytes()
	c.mapMemory()
	return c
}
