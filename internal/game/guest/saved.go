package guest

import (
	"bytes"
	"fmt"
)

// MaxSaved is the most bytes that a game may save. They must fit in a recording's first line.
const MaxSaved = 32 << 10

// Saved is a game's own data. The bytes are replaced, never changed, so the host may keep them.
type Saved struct {
	Data     []byte
	Fresh    bool // since the host last took them
	Wanted   bool // the game has asked for them
	Arrivals int
	Unread   bool // the game has not asked for them since the last Arrival
}

// Get is the game asking for its data.
func (s *Saved) Get() []byte {
	s.Wanted, s.Unread = true, false
	return bytes.Clone(s.Data)
}

// Set is the game saving its data.
func (s *Saved) Set(data []byte) error {
	if err := (&Arrival{data}).Check(); err != nil {
		return err
	}
	if !bytes.Equal(data, s.Data) {
		s.Data, s.Fresh = bytes.Clone(data), true
	}
	return nil
}

// An Arrival is data that something else has saved during the run, such as another copy of the game. It comes as an event.
type Arrival struct {
	Data []byte `json:"data"`
}

// Check implements machine.OwnSetting.
func (a *Arrival) Check() error {
	if len(a.Data) > MaxSaved {
		return fmt.Errorf("%d bytes are too many to save: the limit is %d", len(a.Data), MaxSaved)
	}
	return nil
}

func (s *Saved) receive(a *Arrival) {
	*s = Saved{Data: a.Data, Arrivals: s.Arrivals + 1, Unread: true}
}
