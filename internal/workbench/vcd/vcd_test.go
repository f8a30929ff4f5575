package vcd

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/retro/retro/internal/workbench/script"
)

func render(t *testing.T, text string) (string, error) {
	t.Helper()
	cases, err := script.Parse("t.pit", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	var dump strings.Builder
	err = Render(&dump, slices.Collect(cases)[0])
	return dump.String(), err
}

// changes reads a dump into "VALUE@TIME" lists by signal, with vectors in decimal.
func changes(t *testing.T, dump string) map[string][]string {
	t.Helper()
	names, signals, now := map[string]string{}, map[string][]string{}, int64(-1)
	for line := range strings.Lines(dump) {
		switch words := strings.Fields(line); {
		case len(words) > 4 && words[0] == "$var":
			names[words[3]] = words[4]
		case line[0] == '#':
			at, err := strconv.ParseInt(words[0][1:], 10, 64)
			if err != nil || at <= now {
				t.Fatalf("time %s follows %d", words[0], now)
			}
			now = at
		case now >= 0 && line[0] != '$':
			value, code := line[:1], words[0][1:]
			if value == "b" {
				value, code = line[1:2], words[1]
				if n, err := strconv.ParseUint(words[0][1:], 2, 16); err == nil {
					value = strconv.FormatUint(n, 10)
				}
			}
			signals[names[code]] = append(signals[names[code]], value+"@"+strconv.FormatInt(now, 10))
		}
	}
	return signals
}

// Pulse n falls at n*88000/105 ns, rounded up: 839, 1677, 2515, 3353.
const rateScript = "case a $end b\nwrite 43 94\nwrite 42 03\nclock 4\nread 42"

func checkRate(t *testing.T, dump string) {
	t.Helper()
	got := changes(t, dump)
	for name, want := range map[string]string{
		"clk":    "0@0 1@419 0@839 1@1258 0@1677 1@2096 0@2515 1@2934 0@3353",
		"out2":   "0@0 1@166 0@2515 1@3353",
		"count2": "0@0 3@839 2@1677 1@2515 3@3353",
		"gate2":  "1@0",
		"data":   "z@0 148@83 z@166 3@249 z@332 3@3492 z@3631",
		"rd":     "0@0 1@3492 0@3631",
		"out0":   "",
	} {
		if !slices.Equal(got[name], strings.Fields(want)) {
			t.Errorf("%s is %v, want %s", name, got[name], want)
		}
	}
}

func TestDump(t *testing.T) {
	dump, err := render(t, rateScript)
	if err != nil {
		t.Fatal(err)
	}
	checkRate(t, dump)

	t.Run("through GTKWave", func(t *testing.T) {
		if _, err := exec.LookPath("vcd2fst"); err != nil {
			t.Skip("needs vcd2fst and fst2vcd, from the gtkwave package")
		}
		in, fst := filepath.Join(t.TempDir(), "t.vcd"), filepath.Join(t.TempDir(), "t.fst")
		if err := os.WriteFile(in, []byte(dump), 0o600); err != nil {
			t.Fatal(err)
		}
		if out, err := exec.Command("vcd2fst", in, fst).CombinedOutput(); err != nil {
			t.Fatalf("vcd2fst: %v: %s", err, out)
		}
		back, err := exec.Command("fst2vcd", fst).Output()
		if err != nil {
			t.Fatalf("fst2vcd: %v", err)
		}
		checkRate(t, string(back))
	})
}

func TestFoldingKeepsTime(t *testing.T) {
	dump, err := render(t, "write 43 36\nwrite 40 00\nwrite 40 00\nclock 65537")
	if err != nil {
		t.Fatal(err)
	}
	got := changes(t, dump)
	if want := []string{"0@27463543", "1@54926248"}; !slices.Equal(got["out0"][2:], want) { // pulses 32769 and 65537
		t.Errorf("OUT is %v, want it to end %v", got["out0"], want)
	}
	if len(got["clk"]) > 40 || !slices.Contains(got["clk"], "x@2934") || !slices.Contains(got["count0"], "x@2934") {
		t.Errorf("want CLK and the count unknown after pulse 3; got %.300q", dump)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"write 43 16\nwrite 40 04\nclock 1000000000000000": "at most 250000 pulses and commands",
		"clock 9000000000000000000":                        "span at most 10000000000000000 pulses",
		strings.Repeat("read 40\n", eventsPerGap+1):        "between two pulses",
	} {
		if _, err := render(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q gave %v, want %s", text, err, want)
		}
	}
}

// A heapGauge is a file that notes the live heap at each megabyte written.
type heapGauge struct{ written, most uint64 }

func (g *heapGauge) Write(p []byte) (int, error) {
	if g.written%(1<<20) < uint64(len(p)) {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		g.most = max(g.most, stats.HeapAlloc)
	}
	g.written += uint64(len(p))
	return len(p), nil
}

// Neither the commands, the steps nor the dump may pile up: each would be megabytes.
func TestALongCaseIsWrittenAsItPlays(t *testing.T) {
	cases, err := script.Parse("t.pit", strings.NewReader("write 43 14\nwrite 40 03\n"+strings.Repeat("clock 3\n", 30_000)))
	if err != nil {
		t.Fatal(err)
	}
	var before, during heapGauge
	_, _ = before.Write([]byte{0})
	if err := Render(&during, slices.Collect(cases)[0]); err != nil || during.written < 2<<20 {
		t.Fatalf("%d bytes written: %v", during.written, err)
	}
	if before.most > 2<<20 || during.most > before.most+1<<19 {
		t.Errorf("the heap held %d bytes after parsing, and %d while writing", before.most, during.most)
	}
}
