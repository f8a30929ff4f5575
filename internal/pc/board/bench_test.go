//go:build !race

package board_test

import (
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/testkit/nasm"
)

// BenchmarkShortcuts shows what each shortcut is worth, and what painting every frame costs.
func BenchmarkShortcuts(b *testing.B) {
	const frame = 14268 * time.Microsecond
	for _, bb := range []struct {
		name, source string
		disabled     board.Shortcuts
		painted      bool
	}{
		{"working", cpuBound, 0, false},
		{"working/painted", cpuBound, 0, true},
		{"working/no Predecode", cpuBound, board.Predecode, false},
		{"working/no BulkRepeat", cpuBound, board.BulkRepeat, false},
		{"working/no DirectVideo", cpuBound, board.DirectVideo, false},
		{"working/no SkipWaits", cpuBound, board.SkipWaits, false},
		{"waiting", examples + "/biostick.asm", 0, false},
		{"waiting/no SkipWaits", examples + "/biostick.asm", board.SkipWaits, false},
	} {
		b.Run(bb.name, func(b *testing.B) {
			m := startProgram(b, nasm.File(b, bb.source, "-DFRAMES=65535"), board.Models()[3], bb.disabled)
			for b.Loop() {
				if bb.painted {
					m.Watch(m.Now() + frame)
				}
				m.RunUntil(m.Now() + frame)
			}
			b.ReportMetric(float64(m.Board().CPU.Instructions)/1e6/b.Elapsed().Seconds(), "MIPS")
		})
	}
}
