package history

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
)

// Inputs are what the player did in some part of a run, and the changes of settings, in order. They share nothing with its History.
type Inputs struct{ log }

// Around returns the run's input before a Checkpoint, as far back as that is known, and after it.
func (h *History) Around(c *Checkpoint) (before, after Inputs) {
	return inputsOf(h.log.between(h.log.forgotten, c.events)), inputsOf(h.log.between(c.events, h.log.count()))
}

// After returns the input that followed a Moment.
func (h *History) After(m *Moment) Inputs { return inputsOf(h.log.between(m.events, h.log.count())) }

func inputsOf(l log) Inputs {
	return Inputs{log{entries: slices.Clone(l.entries), whole: slices.Clone(l.whole)}}
}

func (in Inputs) Len() int { return len(in.entries) }

func (in Inputs) Skip(n int) Inputs { return Inputs{in.between(in.forgotten+n, in.count())} }

// Quiet returns the inputs with nothing but releases from a time on.
func (in Inputs) Quiet(from time.Duration) Inputs {
	in.entries = slices.DeleteFunc(slices.Clone(in.entries), func(n entry) bool {
		return n.at >= from && (n.down || n.kind == isWhole || inputs[n.kind] != machine.SetKey && inputs[n.kind] != machine.SetButton)
	})
	return in
}

// All yields each with its time.
func (in Inputs) All(yield func(time.Duration, machine.Event) bool) {
	for len(in.entries) > 0 {
		if at := in.entries[0].at; !yield(at, in.take()) {
			return
		}
	}
}

// Schedule returns the player's as Machine.Schedule takes them.
func (in Inputs) Schedule() (all []machine.Input) {
	for at, e := range in.All {
		if IsInput(e) {
			all = append(all, machine.Input{At: at, Kind: e.Kind, X: int16(e.X), Y: int16(e.Y), Key: e.Key, Button: e.Button, Down: e.Down})
		}
	}
	return all
}

type packedInputs struct {
	Entries []byte
	Whole   []machine.Event
}

// MarshalJSON packs them, since a mouse makes so many. It is for another copy of this program, and not for keeping.
func (in Inputs) MarshalJSON() ([]byte, error) {
	order, packed := binary.LittleEndian, make([]byte, 0, entrySize*len(in.entries))
	for _, n := range in.entries {
		var down uint8
		if n.down {
			down = 1
		}
		packed = order.AppendUint16(order.AppendUint16(order.AppendUint64(packed, uint64(n.at)), uint16(n.x)), uint16(n.y))
		packed = append(packed, n.kind, n.which, down, n.eighths)
	}
	return json.Marshal(packedInputs{packed, in.whole})
}

func (in *Inputs) UnmarshalJSON(text []byte) error {
	var packed packedInputs
	if err := json.Unmarshal(text, &packed); err != nil {
		return err
	}
	order := binary.LittleEndian
	in.log = log{whole: packed.Whole}
	whole := 0
	for p := range slices.Chunk(packed.Entries, entrySize) {
		if len(p) == entrySize && p[12] == isWhole && whole < len(in.whole) {
			whole++
		} else if len(p) < entrySize || int(p[12]) >= len(inputs) {
			return errors.New("the packed input is damaged")
		}
		in.entries = append(in.entries, entry{time.Duration(order.Uint64(p)), int16(order.Uint16(p[8:])), int16(order.Uint16(p[10:])), p[12], p[13], p[14] != 0, p[15]})
	}
	return nil
}
