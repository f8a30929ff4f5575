// Package symbols names the addresses of a DOS program, from NASM's map or listing, or from
// the .MAP file of Microsoft's, Borland's or Watcom's linker.
package symbols

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/disasm"
	"github.com/retro/retro/internal/run"
)

// A Symbol is a label, where it lies once the program is loaded.
type Symbol struct {
	Name  string
	At    uint32 // a linear address
	Local bool   // to the label before it, as NASM's draw.row is
}

// A Table is a program's labels. The zero value has none, and gives addresses in place of names.
type Table struct {
	File    string // that they came from
	Warning string // a sentence for the user, if a file beside the program could not be used or may be out of date

	symbols    []Symbol // in order; of those at one address, the one to use is last
	start, end uint32   // of the program in memory
}

func newTable(file string, symbols []Symbol, start, end uint32) *Table {
	rank := map[bool]int{true: 0, false: 1}
	slices.SortStableFunc(symbols, func(a, b Symbol) int { return cmp.Or(cmp.Compare(a.At, b.At), rank[a.Local]-rank[b.Local]) })
	return &Table{File: file, symbols: symbols, start: start, end: max(end, symbols[len(symbols)-1].At+1)}
}

// In returns the labels where a machine has the program, which under a batch file depends on the drivers before it.
// Until the program has been started, they name nothing.
func (t *Table) In(m *run.Machine) *Table {
	if len(t.symbols) == 0 {
		return t
	}
	start := m.Process().(interface{ LoadedAt() uint32 }).LoadedAt()
	if start == t.start {
		return t
	}
	moved := *t
	moved.start, moved.end, moved.symbols = start, t.end-t.start+start, slices.Clone(t.symbols)
	for i := range moved.symbols {
		moved.symbols[i].At += start - t.start
	}
	return &moved
}

// upTo returns the labels at or before an address of the program's.
func (t *Table) upTo(addr uint32) []Symbol {
	if addr >= t.end || t.start == 0 {
		return nil
	}
	return t.symbols[:sort.Search(len(t.symbols), func(i int) bool { return t.symbols[i].At > addr })]
}

// Label returns the nearest label at or before a linear address.
func (t *Table) Label(addr uint32) (_ Symbol, ok bool) {
	before := t.upTo(addr)
	if len(before) == 0 {
		return Symbol{}, false
	}
	return before[len(before)-1], true
}

// Routine is Label without the local labels.
func (t *Table) Routine(addr uint32) (_ Symbol, ok bool) {
	for _, s := range slices.Backward(t.upTo(addr)) {
		if !s.Local {
			return s, true
		}
	}
	return Symbol{}, false
}

// Name returns an address as "draw", "draw.row" or "draw.row+0x4", or "" if it has no name.
func (t *Table) Name(at board.Address) string {
	s, ok := t.Label(at.Linear())
	if !ok || s.At == at.Linear() {
		return s.Name
	}
	return fmt.Sprintf("%s+%#x", s.Name, at.Linear()-s.At)
}

// Place returns an address as "draw+0x4 (0800:012F)", or as "0800:012F" if it has no name.
func (t *Table) Place(at board.Address) string {
	if name := t.Name(at); name != "" {
		return fmt.Sprintf("%s (%v)", name, at)
	}
	return at.String()
}

// Text returns an instruction's text, with the target of a branch by its name.
func (t *Table) Text(i disasm.Instruction) string {
	if name := t.Name(i.Target); i.Branches && name != "" {
		return i.Mnemonic() + " " + name
	}
	return i.Text
}
