package lab_test

import (
	"encoding/csv"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/lab"
	"github.com/retro/retro/runtime/pacing"
)

const tickHz = 105e6 / 88 / 65536

// table makes a call as if its program had been given args, and returns the rows by their columns' names.
func table(t *testing.T, args string, call func() error) (rows []map[string]string, err error) {
	t.Helper()
	sheet, was := filepath.Join(t.TempDir(), "rows.csv"), os.Args
	os.Args = slices.Concat([]string{"test", "--", "--csv", sheet}, strings.Fields(args))
	defer func() { os.Args = was }()
	if err := call(); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(sheet)
	if err != nil {
		t.Fatal(err)
	}
	lines, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, name := range lines[0] {
			row[name] = line[i]
		}
		rows = append(rows, row)
	}
	return rows, err
}

func near(cell string, want float64) bool {
	got, err := strconv.ParseFloat(cell, 64)
	return err == nil && math.Abs(got-want) < want/200
}

func flatOut(p *pacing.Pacer) error {
	for p.Frame(p.DesignStep()) {
	}
	return nil
}

func paced(pc *runtime.PC) error {
	for range pc.Frames() {
		pc.Spend(100)
	}
	return nil
}

func byHand(pc *runtime.PC) error {
	for {
		old := pc.Clock()
		done := pc.MarkFrame(runtime.DefaultTick)
		pc.Spend(100)
		done()
		for pc.Clock() == old {
			pc.Halt()
		}
	}
}

func TestAGameOfOnesOwnRunsUnderAMethodOfOnesOwn(t *testing.T) {
	rows, err := table(t, "--pacing mine,tick --machine xt --work 10ms --for 2s", func() error {
		return lab.Compare("game", runtime.Config{Divisor: 19886}, paced, pacing.Method{Name: "mine", Loop: flatOut})
	})
	if err != nil || len(rows) != 2 || rows[0]["pacing"] != "mine" || !near(rows[0]["speed"], 100.0/60/1.003) || !near(rows[1]["fps"], 60) {
		t.Errorf("%v, %v", rows, err)
	}
}

func TestALoopWrittenByHandIsComparedAcrossMachines(t *testing.T) {
	compare := func() error { return lab.Compare("game", runtime.Config{}, byHand) }
	for args, fps := range map[string]float64{"": tickHz, "--work 80ms": 12.5} {
		rows, err := table(t, args, compare)
		if err != nil || len(rows) != 5 {
			t.Fatalf("%d rows, %v", len(rows), err)
		}
		for _, row := range rows {
			if row["pacing"] != "own loop" || row["clock"] != "" || !near(row["fps"], fps) || !near(row["speed"], fps/tickHz) {
				t.Errorf("%s: %v; want %.2f fps", args, row, fps)
			}
		}
	}
	if _, err := table(t, "--pacing elapsed", compare); err == nil || !strings.Contains(err.Error(), "game paces itself") {
		t.Errorf("--pacing gave %v", err)
	}
}

func TestAGameWithNoFramesGetsOneLine(t *testing.T) {
	_, err := table(t, "--for 1s", func() error {
		return lab.Compare("game", runtime.Config{}, func(pc *runtime.PC) error {
			for {
				pc.Halt()
			}
		})
	})
	if err == nil || !strings.Contains(err.Error(), "call MarkFrame") {
		t.Errorf("the error is %v", err)
	}
}

func TestAMethodThatSpinsIsToldWhatToCall(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	rows, err := table(t, "--pacing stuck --machine xt --for 1s", func() error {
		return lab.Race(pacing.Method{Name: "stuck", Loop: func(*pacing.Pacer) error { <-release; return nil }})
	})
	if err != nil || len(rows) != 1 || !strings.Contains(rows[0]["error"], "call Frame") {
		t.Errorf("%v, %v", rows, err)
	}
}

func TestAMethodThatFailsSaysSoInItsOwnRow(t *testing.T) {
	rows, err := table(t, "--pacing errs,panics,sleeps,tick --machine xt --for 1s", func() error {
		return lab.Race(
			pacing.Method{Name: "errs", Loop: func(*pacing.Pacer) error { return errors.New("no\nluck") }},
			pacing.Method{Name: "panics", Loop: func(*pacing.Pacer) error { panic("oops") }},
			pacing.Method{Name: "sleeps", Loop: func(p *pacing.Pacer) error { p.SleepUntil(math.MaxInt64); return nil }})
	})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"no luck", "oops", "no frame came", ""} {
		if got := rows[i]["error"]; !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s has the error %q, want %q", rows[i]["pacing"], got, want)
		}
	}
}

func TestABadMethodIsRefused(t *testing.T) {
	good := pacing.Method{Name: "good", Loop: flatOut}
	for want, bad := range map[string]pacing.Method{
		"give it a Name":              {Name: "My, Loop", Loop: flatOut},
		`such as "my-tick"`:           {Name: "tick", Loop: flatOut},
		"already a method named good": good,
		"has no Loop":                 {Name: "empty"},
		`did you mean "timegettime"`:  {Name: "late", Clock: "timegetime", Loop: flatOut},
	} {
		if err := lab.Race(good, bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
