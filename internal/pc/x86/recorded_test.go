package x86

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"
)

// openPublic opens a file of the public CPU test set, which is kept beside the
// project and not in it.
func openPublic(t *testing.T, name string) *os.File {
	t.Helper()
	f, err := os.Open(filepath.Join("..", "..", "..", "shared", "cpu", name))
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("the SingleStepTests data (%s) is not in ../shared/cpu, beside the project", name)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = f.Close() })
	return f
}

// A recordedCase is one instruction as a real CPU ran it.
type recordedCase struct {
	Form, Name     string
	Idx            int
	Initial, Final struct {
		Regs map[string]uint16
		RAM  [][2]uint32
	}
	FlagsMask  uint16   `json:"flags_mask"`
	StackFlags []uint32 `json:"stack_flags"`
}

// sparseBus is all of memory, so that a stray write shows. Its ports read FFh.
type sparseBus map[uint32]byte

func (b sparseBus) Read(addr uint32) byte     { return b[addr] }
func (b sparseBus) Write(addr uint32, v byte) { b[addr] = v }
func (sparseBus) In(uint16) byte              { return 0xFF }
func (sparseBus) Out(uint16, byte)            {}

func registersByName(c *Fast) map[string]*uint16 {
	return map[string]*uint16{
		"ax": &c.Reg[AX], "cx": &c.Reg[CX], "dx": &c.Reg[DX], "bx": &c.Reg[BX],
		"sp": &c.Reg[SP], "bp": &c.Reg[BP], "si": &c.Reg[SI], "di": &c.Reg[DI],
		"es": &c.Seg[ES], "cs": &c.Seg[CS], "ss": &c.Seg[SS], "ds": &c.Seg[DS], "ip": &c.IP,
	}
}

// finish runs one instruction with all its repeats.
func finish(c *Fast) Stop {
	for {
		c.Deadline = c.Elapsed + 1
		if stop := c.Run(); stop != StopDeadline || c.unfinished.run == nil {
			return stop
		}
	}
}

// check runs the case on c, whose data is in bus if that is not nil.
func (rc *recordedCase) check(c *Fast, bus sparseBus) error {
	registers := registersByName(c)
	for name, r := range registers {
		*r = rc.Initial.Regs[name]
	}
	c.SetFlags(rc.Initial.Regs["flags"])
	clear(bus)
	wantRAM := map[uint32]byte{}
	for _, cell := range rc.Initial.RAM {
		c.Poke(cell[0], byte(cell[1]))
		wantRAM[cell[0]] = byte(cell[1])
	}
	read := c.Peek
	if bus != nil {
		maps.Copy(bus, wantRAM)
		read = bus.Read
	}
	if stop := finish(c); stop != StopDeadline {
		return fmt.Errorf("stopped with %d (%s)", stop, c.Unsupported())
	}

	want := maps.Clone(rc.Initial.Regs)
	maps.Copy(want, rc.Final.Regs)
	for name, r := range registers {
		if *r != want[name] {
			return fmt.Errorf("%s is %04X, want %04X", name, *r, want[name])
		}
	}
	if (c.Flags()^want["flags"])&rc.FlagsMask != 0 {
		return fmt.Errorf("flags are %04X, want %04X under %04X", c.Flags(), want["flags"], rc.FlagsMask)
	}
	for _, cell := range rc.Final.RAM {
		wantRAM[cell[0]] = byte(cell[1])
	}
	undefined := map[uint32]byte{}
	for i, addr := range rc.StackFlags {
		undefined[addr] = ^byte(rc.FlagsMask >> (8 * i))
	}
	for addr, v := range wantRAM {
		if (read(addr)^v)&^undefined[addr] != 0 {
			return fmt.Errorf("byte %05X is %02X, want %02X", addr, read(addr), v)
		}
	}
	if len(bus) > len(wantRAM) {
		return errors.New("wrote outside the case's memory")
	}
	return nil
}

func TestRecordedCases(t *testing.T) {
	for _, set := range []struct {
		file  string
		model Model
		cases int
	}{
		{"8086.jsonl.gz", I8086, 32300},
		{"80186.jsonl.gz", I80186, 2800},
	} {
		t.Run(set.file, func(t *testing.T) {
			unpacked, err := gzip.NewReader(openPublic(t, set.file))
			if err != nil {
				t.Fatal(err)
			}
			type rig struct {
				cpu *Fast
				bus sparseBus
			}
			rigs := map[string]rig{}
			for name, disabled := range map[string]Shortcuts{"shortcuts on": 0, "shortcuts off": Predecode | BulkRepeat} {
				bus := sparseBus{}
				inRAM, onBus := NewFast(set.model, Timing{Clock: 1}, NewMemory(), bus), NewFast(set.model, Timing{Clock: 1}, NewMemory(), bus)
				onBus.MapDevice(0, memorySize)
				inRAM.Disabled, onBus.Disabled = disabled, disabled
				rigs[name+", in RAM"], rigs[name+", on the bus"] = rig{inRAM, nil}, rig{onBus, bus}
			}
			count, failedForms := 0, map[string]bool{}
			for lines := json.NewDecoder(unpacked); lines.More(); count++ {
				var rc recordedCase
				if err := lines.Decode(&rc); err != nil {
					t.Fatal(err)
				}
				for name, r := range rigs {
					if err := rc.check(r.cpu, r.bus); err != nil && !failedForms[rc.Form] {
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
