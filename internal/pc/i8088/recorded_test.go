// The cases run on one goroutine, and would take a minute under the race detector.

//go:build !race

package i8088

import (
	"fmt"
	"testing"

	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/testkit/cpucase"
)

const opNOP = 0x90

// check runs a case in memory that is full of NOPs, and leaves it so.
func check(tc *cpucase.Case, chip Chip, memory *x86.Memory) error {
	r := newRig(Config{Chip: chip}, memory)
	tc.Load(&r.CPU, memory.Poke)
	defer func() {
		for _, cell := range append(tc.Initial.RAM, tc.Final.RAM...) {
			memory.Poke(cell[0], opNOP)
		}
	}()
	r.prime(len(tc.Initial.Queue))
	if stop := r.finish(); stop != x86.StopDeadline {
		return fmt.Errorf("stopped with %d (%s)", stop, r.Unsupported().What)
	}
	if err := tc.Compare(&r.CPU, memory.Peek); err != nil {
		return err
	}
	for _, e := range r.events {
		if e.kind == byte(writeMemory) && !tc.Lists(e.addr) {
			return fmt.Errorf("wrote to %05X, outside the case's memory", e.addr)
		}
	}
	if tc.Trace == "" {
		return nil
	}
	r.awaitOpcode(never)
	r.catchUp()
	if got := r.trace(origin, r.now); got != tc.Trace {
		return fmt.Errorf("the clocks differ:\n got %s\nwant %s", got, tc.Trace)
	}
	return nil
}

func TestPublicCases(t *testing.T) {
	for _, set := range []struct {
		name, file string
		chip       Chip
		cases      int
	}{
		{"every clock of a real 8086", "8086-cycles/cases.jsonl.gz", Intel8086, 12880},
		{"every clock of a model of the 8088", "8088-cycles/cases.jsonl.gz", Intel8088, 12920},
		{"results of a real 8086", "cpu/8086.jsonl.gz", Intel8088, 32300},
	} {
		t.Run(set.name, func(t *testing.T) {
			memory := x86.NewMemory()
			for addr := range uint32(1 << 20) {
				memory.Poke(addr, opNOP)
			}
			count, wrong, failedForms := 0, 0, map[string]bool{}
			for tc := range cpucase.Read(t, set.file) {
				count++
				if err := check(tc, set.chip, memory); err != nil {
					if wrong++; !failedForms[tc.Form] {
						t.Errorf("form %s, case %d, %q: %v", tc.Form, tc.Idx, tc.Name, err)
					}
					failedForms[tc.Form] = true
				}
			}
			if count != set.cases || wrong > 0 {
				t.Errorf("%d of %d cases are right, want %d", count-wrong, count, set.cases)
			}
		})
	}
}
