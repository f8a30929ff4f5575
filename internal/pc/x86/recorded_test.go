package x86_test

import (
	"errors"
	"fmt"
	"maps"
	"testing"

	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/testkit/cpucase"
)

const noShortcuts = x86.Predecode | x86.BulkRepeat

// check runs the case on c, whose data is in bus if that is not nil.
func check(rc *cpucase.Case, c *x86.Fast, bus x86.SparseBus) error {
	rc.Load(&c.CPU, c.Poke)
	read := c.Peek
	if clear(bus); bus != nil {
		rc.Load(&c.CPU, bus.Write)
		read = bus.Read
	}
	c.Warm()
	if stop := x86.Finish(c); stop != x86.StopDeadline {
		return fmt.Errorf("stopped with %d (%s)", stop, c.Unsupported().What)
	}
	for addr := range maps.Keys(bus) {
		if !rc.Lists(addr) {
			return errors.New("wrote outside the case's memory")
		}
	}
	return rc.Compare(&c.CPU, read)
}

func TestRecordedCases(t *testing.T) {
	for _, set := range []struct {
		file  string
		model x86.Model
		cases int
	}{
		{"cpu/8086.jsonl.gz", x86.I8086, 32300},
		{"cpu/80186.jsonl.gz", x86.I80286, 2800},
	} {
		t.Run(set.file, func(t *testing.T) {
			type rig struct {
				cpu *x86.Fast
				bus x86.SparseBus
			}
			rigs := map[string]rig{}
			for name, disabled := range map[string]x86.Shortcuts{"shortcuts on": 0, "shortcuts off": noShortcuts} {
				bus, timing := x86.SparseBus{}, x86.TimingFor(set.model)
				inRAM, onBus := x86.NewFast(set.model, timing, x86.NewMemory(), bus), x86.NewFast(set.model, timing, x86.NewMemory(), bus)
				onBus.MapDevice(0, x86.MemorySize)
				inRAM.Disabled, onBus.Disabled = disabled, disabled
				rigs[name+", in RAM"], rigs[name+", on the bus"] = rig{inRAM, nil}, rig{onBus, bus}
			}
			count, failedForms := 0, map[string]bool{}
			for rc := range cpucase.Read(t, set.file) {
				count++
				if set.model == x86.I80286 { // the file has the top flags as an 8086 shows them
					rc.Initial.Regs["flags"] &= 0x0FFF
					if flags, ok := rc.Final.Regs["flags"]; ok {
						rc.Final.Regs["flags"] = flags & 0x0FFF
					}
				}
				for name, r := range rigs {
					if err := check(rc, r.cpu, r.bus); err != nil && !failedForms[rc.Form] {
						failedForms[rc.Form] = true
						t.Errorf("form %s, case %d, %q (%s): %v", rc.Form, rc.Idx, rc.Name, name, err)
					}
				}
			}
			if count != set.cases {
				t.Errorf("ran %d cases, want %d", count, set.cases)
			}
		})
	}
}

// Each case runs from its first fetch to the bus cycle of a HLT, on a real 286 with no wait states.
func TestThe286AgreesWithARealOne(t *testing.T) {
	for _, disabled := range []x86.Shortcuts{0, noShortcuts} {
		c := x86.NewFast(x86.I80286, x86.Timing{Clock: 1}, x86.NewMemoryWithA20(), x86.SparseBus{})
		c.Disabled = disabled
		var count, exact, near int
		for rc := range cpucase.Read(t, "286/cases.jsonl.gz") {
			c.Restart()
			rc.Load(&c.CPU, c.Poke)
			c.Warm()
			if stop := c.Run(); stop != x86.StopHalt {
				t.Fatalf("form %s, case %d, %q: stopped with %d", rc.Form, rc.Idx, rc.Name, stop)
			}
			rc.Initial.Regs["flags"] &= 0x0FFF // real mode cannot set the rest
			if err := rc.Compare(&c.CPU, c.Peek); err != nil {
				t.Errorf("form %s, case %d, %q: %v", rc.Form, rc.Idx, rc.Name, err)
			}
			off := int(c.Elapsed) + x86.RefillClocks - rc.Cycles
			if count++; off == 0 {
				exact++
			}
			if off >= -2 && off <= 2 {
				near++
			}
		}
		t.Logf("of %d counts, %d are exact and %d within 2 clocks", count, exact, near)
		if count != 8125 || near*100 < count*90 {
			t.Errorf("%d of %d counts are within 2 clocks, want 90%% of 8125", near, count)
		}
	}
}
