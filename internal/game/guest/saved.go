package guest

import (
	"bytes"
	"fmt"
)

// MaxSaved is the most bytes that a game may save. They must fit in a recording's first line.
const MaxSaved = 32 << 10

// Saved is a game's own data. The bytes are replaced, never changed, so the host may keep them.
type Saved struct {
	Data  []byte
	Fresh bool // since the host last took them
}

// Set is the game saving its data.
func (s *Saved) Set(data []byte) error {
	if len(data) > MaxSaved {
		return fmt.Errorf("%d bytes are too many to save: the limit is %d", len(data), MaxSaved)
	}
	if !bytes.Equal(data, s.Data) {
		s.Data, s.Fresh = bytes.Clone(data), true
	}
	return nil
}
