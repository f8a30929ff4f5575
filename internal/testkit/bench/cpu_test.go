//go:build bench && linux

package bench

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// A style is a program that does a fixed amount of one kind of work, and prints a checksum.
type style struct{ name, what, source, size, checksum string }

// The checksums are what DOSBox prints.
var styles = []style{
	{"cpubound", "arithmetic, calls and string moves", "../../pc/x86/testdata/cpubound.asm", "FRAMES", "checksum 2D6104B7"},
	{"farc", "compiled C, with far calls", "testdata/farc.asm", "N", "937F"},
	{"fire", "video memory, a pixel at a time", "testdata/fire.asm", "N", "D2A4"},
	{"ports", "the palette's and the timer's ports", "testdata/ports.asm", "N", "FB27"},
}

func (w *workshop) styles() {
	heading("Million instructions a CPU second", "retro", "DOSBox, normal core", "Ratio", "Dynamic core", "Ratio")
	rivals := []func(program string) usage{
		func(program string) usage { return w.runRetro(program, "--for", "1h") },
		func(program string) usage { return w.runDOSBox("normal", "max", program) },
		func(program string) usage { return w.runDOSBox("dynamic", "max", program) },
	}
	for _, s := range styles {
		// Taking off the time of a run of one lap leaves out start-up.
		w.assemble("LONG.COM", s.source)
		w.assemble("SHORT.COM", s.source, "-D"+s.size+"=1")
		var long, short [3]samples
		for range rounds {
			for i, run := range rivals {
				short[i], long[i] = append(short[i], run("SHORT.COM")), append(long[i], run("LONG.COM"))
				if got := long[i][len(long[i])-1].printed; strings.TrimSpace(got) != s.checksum {
					w.t.Fatalf("for %s, emulator %d printed %q, want %q", s.name, i, got, s.checksum)
				}
			}
		}
		millions := float64(w.instructions("LONG.COM")-w.instructions("SHORT.COM")) / 1e6
		mips := func(i int) float64 { return millions / (long[i].cpu() - short[i].cpu()).Seconds() }
		cells := []string{fmt.Sprintf("`%s`: %s", s.name, s.what), fmt.Sprintf("%.0f", mips(0))}
		for _, theirs := range []float64{mips(1), mips(2)} {
			cells = append(cells, fmt.Sprintf("%.0f", theirs), fmt.Sprintf("%.1f", mips(0)/theirs))
		}
		row(cells...)
	}
}

func (w *workshop) instructions(program string) int64 {
	var summary struct{ Instructions int64 }
	w.must(json.Unmarshal([]byte(w.runRetro(program, "--for", "1h", "--json").printed), &summary))
	return summary.Instructions
}

func (w *workshop) onTheXT() {
	const span = 30 * time.Second // which none of them finishes in
	heading("On the XT", "Times real time")
	speed := func(name, program string, span time.Duration) {
		row("`"+name+"`", fmt.Sprintf("%.0f", span.Seconds()/w.runRetro(program, "--machine", "xt", "--for", span.String()).cpu.Seconds()))
	}
	for _, s := range styles {
		w.assemble("LONG.COM", s.source)
		speed(s.name, "LONG.COM", span)
	}
	for _, example := range []string{"vsync", "biostick"} {
		speed(example, example, 10*span)
	}
}

// hardCases are programs that defeat a shortcut. Each runs for ever.
func (w *workshop) hardCases() {
	const span, turns = 2 * time.Second, 3
	heading("On the Pentium, a program that", "CPU seconds for each emulated second")
	for _, c := range [][2]string{
		{"gen", "rewrites 30 KB of code and runs it"},
		{"patch", "patches an instruction on every lap"},
		{"zeros", "runs through zeroed memory"},
		{"tf", "has the trap flag set"},
		{"scas", "scans memory with `REPNE SCASB`"},
		{"read1", "reads a file a byte at a time"},
		{"pix10", "draws pixels through the BIOS"},
		{"kb", "polls the keyboard and counts its laps"},
	} {
		program := strings.ToUpper(c[0]) + ".COM"
		w.assemble(program, "testdata/"+c[0]+".asm")
		var ours samples
		for range turns {
			ours = append(ours, w.runRetro(program, "--machine", "pentium", "--for", span.String()))
		}
		row(fmt.Sprintf("`%s`: %s", c[0], c[1]), fmt.Sprintf("%.2f", ours.cpu().Seconds()/span.Seconds()))
	}
}
