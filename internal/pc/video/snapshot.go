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

// Size returns the bytes of memory and pictures that it does not share with other, which may be nil.
func (s *Snapshot) Size(other *Snapshot) int {
	if other == nil {
		other = new(Snapshot)
	}
	return s.memory.Size(other.memory) + s.picture.Size(other.picture) + s.tube.Size(s.picture)
}

// Restore returns a new card that goes on as the one in the snapshot would have.
func (s *Snapshot) Restore() *Card {
	c := &Card{state: s.state, memory: new(memory)}
	s.memory.CopyTo(c.memory[:])
	c.picture.Pix, c.tube.Pix = s.picture.Bytes(), s.tube.Bytes()
	c.mapMemory()
	return c
}
