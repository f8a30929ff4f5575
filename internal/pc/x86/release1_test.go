package x86

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io/fs"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
)

// A clockRow is one row of the published clock counts, by column name.
type clockRow map[string]string

func (r clockRow) number(column string) float64 {
	v, _ := strconv.ParseFloat(r[column], 64) // an empty cell is 0
	return v
}

// measure returns what we charge for the row's instruction with the given
// count in CX, and whether it went where the row says.
func (r clockRow) measure(c *Fast, count, flags uint16) (clocks float64, asDescribed bool) {
	opcodeText, regText, _ := strings.Cut(r["form"], ".")
	opcode, _ := strconv.ParseUint(opcodeText, 16, 8)
	reg, _ := strconv.Atoi(regText)
	operand, fails := strings.CutSuffix(r["operand"], "-divide-error")
	code := []byte{byte(opcode), 0x10, 0, 0, 0, 0}
	switch operand {
	case "mem":
		code[1] = byte(reg<<3) | 7 // [BX]
	case "reg":
		code[1] = byte(reg<<3) | 0xC3 // BX or BL
	case "rep":
		code = []byte{prefixRepNE, byte(opcode)}
	}
	divisor := byte(bit(!fails))
	if opcode == 0xD4 {
		code[1] = divisor
	}
	load(c, codeAt, code...)
	load(c, dataAt, divisor, 0, 0, 0, 0, 0)
	load(c, dataAt+0x100, 9, 9, 9, 9, 9, 9)
	c.Seg, c.IP = [6]uint16{ES: dataAt >> 4, CS: codeAt >> 4, SS: 0x4000, DS: dataAt >> 4}, 0
	c.Reg, c.Elapsed = [8]uint16{AX: 5, CX: count, DI: 0x100}, 0
	if operand == "reg" {
		c.Reg[BX] = uint16(divisor)
	}
	c.SetFlags(flags)
	finish(c)
	jumped := c.here() > codeAt<<12|2
	return float64(c.Elapsed), !strings.HasSuffix(operand, "taken") || jumped == (operand == "taken")
}

func TestXTClocksFollowThePublishedEstimates(t *testing.T) {
	text, err := os.ReadFile("../../../../shared/cpu/clocks.tsv")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the public test set cpu/clocks.tsv is not in ../shared, beside the project")
	}
	file := csv.NewReader(bytes.NewReader(text))
	file.Comma = '\t'
	rows, err := file.ReadAll()
	if err != nil || len(rows) < 500 {
		t.Fatalf("%d rows: %v", len(rows), err)
	}
	c := boot(I8086)
	c.SetModel(I8086, Timing{Clock: 1})
	for _, cells := range rows[1:] {
		r := clockRow{}
		for i, name := range rows[0] {
			r[name] = cells[i]
		}
		want, got := max(r.number("estimated_8088_full_queue"), r.number("estimated_8088_bus_floor")), 0.0
		tolerance := 0.65 // rounding, and the scatter among forms that share an entry
		if perCount := r.number("measured_8086_per_count"); perCount != 0 {
			// The row is a mean over many counts, so follow our line out to the mean count.
			one, _ := r.measure(c, 1, 0)
			two, _ := r.measure(c, 2, 0)
			meanCount := (r.number("measured_8086_mean") - r.number("measured_8086_base")) / perCount
			got, tolerance = one+(two-one)*(meanCount-1), want/100
			if r["operand"] == "rep" { // its fitted line is loose, but its bytes give the count
				bytesEach := float64(1+bit(strings.HasSuffix(r["mnemonic"], "w"))) * float64(1+bit(r["form"] < "A8"))
				got = one + (two-one)*(r.number("mean_data_bytes")/bytesEach-1)
			}
		} else {
			for _, flags := range []uint16{0, FlagZF | FlagCF | FlagPF | FlagOF, FlagSF} {
				for _, count := range []uint16{0, 2} {
					if clocks, ok := r.measure(c, count, flags); ok {
						got = clocks
					}
				}
			}
		}
		if math.Abs(got-want) > tolerance {
			t.Errorf("%s %s %s: %.1f clocks, want %.1f", r["form"], r["mnemonic"], r["operand"], got, want)
		}
	}
}

func TestFlatCostIsPerInstructionAndPerElement(t *testing.T) {
	c := boot(I80186, 0xB1, 10, 0x2E, 0xF7, 0xE1, 0xD3, 0xE0, 0x74, 0, 0x75, 0, prefixRepE, opSTOS)
	c.SetModel(I80186, Timing{Clock: 1, Instruction: 1000})
	c.Run()
	expect(t, "instructions", c.Instructions, 7)
	expect(t, "time", c.Elapsed, (7+10)*1000)
}
