// Package cpucase reads the public sets of single-instruction tests, which are
// kept in ../shared, beside the project and not in it.
package cpucase

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/retro/retro/internal/pc/x86"
)

// A Case is one instruction, with the machine before and after it.
type Case struct {
	Form, Name     string
	Idx            int
	Initial, Final struct {
		Regs  map[string]uint16
		RAM   [][2]uint32 // addresses and bytes
		Queue []int
	}
	FlagsMask  uint16   `json:"flags_mask"`  // the flags that are defined
	StackFlags []uint32 `json:"stack_flags"` // where a fault pushed the flags
	Cycles     int
	Trace      string // a word for each clock, in the sets that have it
}

// Read yields the cases of a file, for a test in a package of internal/pc. It skips the test if the file is missing.
func Read(t *testing.T, name string) iter.Seq[*Case] {
	t.Helper()
	f, err := os.Open(filepath.Join("..", "..", "..", "..", "shared", name))
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("the public test set %s is not in ../shared, beside the project", name)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = f.Close() })
	unpacked, err := gzip.NewReader(f)
	if err != nil {
		t.Fatal(err)
	}
	return func(yield func(*Case) bool) {
		for lines := json.NewDecoder(unpacked); lines.More(); {
			c := new(Case)
			if err := lines.Decode(c); err != nil {
				t.Fatal(err)
			}
			if !yield(c) {
				return
			}
		}
	}
}

func registersByName(c *x86.CPU) map[string]*uint16 {
	return map[string]*uint16{
		"ax": &c.Reg[x86.AX], "cx": &c.Reg[x86.CX], "dx": &c.Reg[x86.DX], "bx": &c.Reg[x86.BX],
		"sp": &c.Reg[x86.SP], "bp": &c.Reg[x86.BP], "si": &c.Reg[x86.SI], "di": &c.Reg[x86.DI],
		"es": &c.Seg[x86.ES], "cs": &c.Seg[x86.CS], "ss": &c.Seg[x86.SS], "ds": &c.Seg[x86.DS], "ip": &c.IP,
	}
}

// Load sets the registers and memory as they were before.
func (c *Case) Load(cpu *x86.CPU, poke func(addr uint32, v byte)) {
	for name, r := range registersByName(cpu) {
		*r = c.Initial.Regs[name]
	}
	cpu.SetFlags(c.Initial.Regs["flags"])
	for _, cell := range c.Initial.RAM {
		poke(cell[0], byte(cell[1]))
	}
}

// Lists reports whether an address is part of the case.
func (c *Case) Lists(addr uint32) bool {
	holds := func(cell [2]uint32) bool { return cell[0] == addr }
	return slices.ContainsFunc(c.Final.RAM, holds) || slices.ContainsFunc(c.Initial.RAM, holds)
}

// Compare names the first register or byte that is not as it should be after.
func (c *Case) Compare(cpu *x86.CPU, peek func(addr uint32) byte) error {
	want := maps.Clone(c.Initial.Regs)
	maps.Copy(want, c.Final.Regs)
	for name, r := range registersByName(cpu) {
		if *r != want[name] {
			return fmt.Errorf("%s is %04X, want %04X", name, *r, want[name])
		}
	}
	if (cpu.Flags()^want["flags"])&c.FlagsMask != 0 {
		return fmt.Errorf("flags are %04X, want %04X under %04X", cpu.Flags(), want["flags"], c.FlagsMask)
	}
	wantRAM, undefined := map[uint32]byte{}, map[uint32]byte{}
	for _, cell := range slices.Concat(c.Initial.RAM, c.Final.RAM) {
		wantRAM[cell[0]] = byte(cell[1])
	}
	for i, addr := range c.StackFlags {
		undefined[addr] = ^byte(c.FlagsMask >> (8 * i))
	}
	for addr, v := range wantRAM {
		if (peek(addr)^v)&^undefined[addr] != 0 {
			return fmt.Errorf("byte %05X is %02X, want %02X", addr, peek(addr), v)
		}
	}
	return nil
}
