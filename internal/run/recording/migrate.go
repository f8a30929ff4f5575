package recording

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
)

// Format 1 gave a machine only a name, a clock and the estimates, and left the rest to the
// release that wrote it. So did format 2 for a run resumed from one, which it marked "release1".
// Their hashes covered registers and addresses in that release's ROM.

// format1DelayLoops suited that release's XT.
const format1DelayLoops = 5505

// format1Table is what its XT charged: an x86.PriceList, with eight opcodes to a line.
//
//go:embed format1_8088.json
var format1Table []byte

var format1XT = sync.OnceValue(func() (list *x86.PriceList) {
	_ = json.Unmarshal(format1Table, &list) // the fixtures' pictures depend on it
	return list
})

// Its other machines charged the same for every instruction.
var format1AT = &x86.PriceList{}

// migrate turns the header of an older format into one of today's.
func (r *Recording) migrate(firstLine []byte) {
	var marked struct {
		Settings struct{ Machine struct{ Release1 bool } }
	}
	_ = json.Unmarshal(firstLine, &marked) // a mark of another type is no mark
	r.Migrated = r.Version == 1 || r.Version == 2 && marked.Settings.Machine.Release1
	if r.Migrated {
		r.Settings.Model, r.Settings.DelayLoops = described(r.Settings.Model), format1DelayLoops
	}
}

// described returns a format 1 machine in full: today's of its kind, at its own prices and with only the devices that it had.
func described(old board.Model) board.Model {
	m := old
	if old.Devices == "" { // else the user changed to it in a resumed run, and it has its CPU and bus
		kinds := slices.DeleteFunc(board.Models(), func(kind board.Model) bool { return kind.AT != old.AT })
		m = kinds[max(slices.IndexFunc(kinds, func(kind board.Model) bool { return kind.Name == old.Name }), 0)]
		m.Name, m.Hz, m.Instruction, m.Port, m.VideoByte = old.Name, old.Hz, old.Instruction, old.Port, old.VideoByte
	}
	m.Devices, m.Sound, m.Prices = "8259 timer keyboard port-b video", board.SpeakerOnly, format1XT()
	if m.AT {
		m.Devices, m.Prices = "8259 8259-2 timer keyboard port-b video", format1AT
	}
	return m
}

// listsWhole reports whether the program saw all of each directory: as format 2 recorded it, or in format 1 as it is now.
func (r *Recording) listsWhole() bool { return r.Version < 3 }

// age is below 0 if an earlier release made the recording, and above 0 if a later one did.
func (r *Recording) age() int {
	numbers := func(release string) []int {
		n := make([]int, 3)
		_, _ = fmt.Sscanf(release, "%d.%d.%d", &n[0], &n[1], &n[2]) // none is earlier than any
		return n
	}
	return slices.Compare(numbers(r.Release), numbers(run.Release))
}
