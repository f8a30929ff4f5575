package accuracy

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retro/retro/internal/testkit/nasm"
)

// allowed is how far each machine may be from the real one, in per cent.
var allowed = map[string]float64{"xt": 1, "286": 10, "486": 15}

func measure(t *testing.T) []Machine {
	t.Helper()
	machines, err := Measure()
	if err != nil {
		t.Fatal(err)
	}
	return machines
}

func TestTimesAreThoseOfRealPCs(t *testing.T) {
	count := 0
	for _, m := range measure(t) {
		for _, time := range m.Times {
			count++
			most := allowed[m.Name]
			if off := 100 * math.Abs(float64(time.Ours)/float64(time.Real)-1); off > most {
				t.Errorf("%s on the %s takes %d µs, want %d to within %g%%", time.Program, m.Name, time.Ours, time.Real, most)
			}
		}
	}
	if count != 32 {
		t.Errorf("%d times were measured, want 32", count)
	}
}

func TestBinariesMatchTheirSource(t *testing.T) {
	sources, _ := filepath.Glob("stopwatch/*.asm") // the pattern is well formed
	if len(sources) != 29 {
		t.Errorf("there are %d sources, want 29", len(sources))
	}
	for _, source := range sources {
		built, _ := stopwatch.ReadFile(filepath.ToSlash(strings.TrimSuffix(source, ".asm") + ".com"))
		if !bytes.Equal(built, nasm.File(t, source)) {
			t.Errorf(`the binary of %s is out of date: run "go generate ./internal/lab/accuracy"`, source)
		}
	}
}

func TestTheManualShowsTodaysErrors(t *testing.T) {
	page, err := os.ReadFile("../../../docs/accuracy.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range measure(t) {
		if row := fmt.Sprintf("| `%s` | %d | %.2f%% |", m.Name, len(m.Times), m.WorstError); !bytes.Contains(page, []byte(row)) {
			t.Errorf("docs/accuracy.md is out of date: it should have %s", row)
		}
	}
}
