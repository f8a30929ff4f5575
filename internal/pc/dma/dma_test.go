package dma_test

import (
	"testing"

	"github.com/retro/retro/internal/pc/dma"
)

func write(c *dma.Controller, pairs ...byte) {
	for i := 0; i < len(pairs); i += 2 {
		c.Write(uint16(pairs[i]), pairs[i+1])
	}
}

func word(c *dma.Controller, port uint16) uint16 {
	low, _ := c.Read(port)
	high, _ := c.Read(port)
	return uint16(high)<<8 | uint16(low)
}

// Channel 1 starts at 1234h with a count of 9, which is ten transfers.
func TestRequests(t *testing.T) {
	for _, tt := range []struct {
		name           string
		writes         []byte
		requests       int64
		address, count uint16
		status         byte
		remaining      int64
	}{
		{"each moves the address up and the count down", nil, 4, 0x1238, 5, 0, 6},
		{"or both down", []byte{0xB, 0x61}, 4, 0x1230, 5, 0, 6},
		{"the count ends at FFFFh and masks the channel", nil, 25, 0x123E, 0xFFFF, 2, 0},
		{"auto-initialize reloads both", []byte{0xB, 0x51}, 10, 0x1234, 9, 2, 10},
		{"and goes round again", []byte{0xB, 0x51}, 1_000_003, 0x1237, 6, 2, 7},
		{"a masked channel stands still", []byte{0xA, 5}, 4, 0x1234, 9, 0, 0},
		{"masking another does not stop it", []byte{0xA, 6}, 4, 0x1238, 5, 0, 6},
		{"all masks at once", []byte{0xF, 2}, 4, 0x1234, 9, 0, 0},
		{"a disabled controller", []byte{8, 4}, 4, 0x1234, 9, 0, 0},
		{"a reset masks", []byte{0xD, 0}, 4, 0x1234, 9, 0, 0},
		{"and masks can be cleared", []byte{0xD, 0, 0xE, 0}, 4, 0x1238, 5, 0, 6},
		{"the byte pointer can be cleared", []byte{2, 0x77, 0xC, 0}, 0, 0x1277, 9, 0, 10},
	} {
		var atOnce dma.Controller
		write(&atOnce, 2, 0x34, 2, 0x12, 3, 9, 3, 0, 0xB, 0x41)
		write(&atOnce, tt.writes...)
		singly := atOnce
		atOnce.Request(1, tt.requests)
		for range tt.requests {
			singly.Request(1, 1)
		}
		if singly != atOnce {
			t.Errorf("%s: one at a time gives %+v, and all at once %+v", tt.name, singly, atOnce)
		}
		c := &atOnce
		address, count := word(c, 2), word(c, 3)
		status, _ := c.Read(8)
		remaining, _ := c.Remaining(1)
		if address != tt.address || count != tt.count || status != tt.status || remaining != tt.remaining {
			t.Errorf("%s: address %04X, count %04X, status %X, %d to go", tt.name, address, count, status, remaining)
		}
		if again, _ := c.Read(8); again != 0 {
			t.Errorf("%s: reading the status left %X", tt.name, again)
		}
	}
}
