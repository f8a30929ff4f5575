// Package accuracy runs programs that were timed on real PCs, and sets our times beside theirs.
//
// Each program in stopwatch/ times one sequence of instructions with counter 0,
// and prints the microseconds. The sequences and the times in real.tsv are facts
// from Michael Abrash's Zen of Assembly Language and Graphics Programming Black Book.
package accuracy

import (
	"cmp"
	"embed"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run"
)

//go:generate sh -c "cd stopwatch && for f in *.asm; do nasm $DOLLAR{f} -o $DOLLAR(basename $DOLLAR{f} .asm).com; done"

//go:embed stopwatch/*.asm stopwatch/*.com stopwatch/real.tsv
var stopwatch embed.FS

// A Machine is one of ours, at the clock of the real PC that it is held to.
type Machine struct {
	Name       string  `json:"machine"`
	MHz        float64 `json:"mhz"`
	WorstError float64 `json:"worst_error_percent"` // without its sign
	Times      []Time  `json:"times"`
}

// A Time is how long one program's sequence takes.
type Time struct {
	Program string  `json:"program"`
	About   string  `json:"about"`
	Source  string  `json:"source"` // of the real time
	Real    int     `json:"real_us"`
	Ours    int     `json:"ours_us"`
	Error   float64 `json:"error_percent"` // positive if ours is slower
}

// Measure runs every program, and returns the machines that have real times, slowest first.
func Measure() ([]Machine, error) {
	machines, err := realTimes()
	for i := range machines {
		err = cmp.Or(err, machines[i].measure())
	}
	return machines, err
}

func realTimes() (machines []Machine, err error) {
	table, err := stopwatch.ReadFile("stopwatch/real.tsv")
	if err != nil {
		return nil, err
	}
	_, rows, _ := strings.Cut(string(table), "\n")
	for row := range strings.Lines(rows) {
		var m Machine
		var t Time
		if _, err := fmt.Sscan(row, &t.Program, &m.Name, &m.MHz, &t.Real); err != nil {
			return nil, fmt.Errorf("real.tsv: %q: %w", row, err)
		}
		t.Source = strings.TrimSpace(row[strings.LastIndexByte(row, '\t'):])
		i := slices.IndexFunc(machines, func(other Machine) bool { return other.Name == m.Name && other.MHz == m.MHz })
		if i < 0 {
			i, machines = len(machines), append(machines, m)
		}
		machines[i].Times = append(machines[i].Times, t)
	}
	return machines, nil
}

func (m *Machine) measure() error {
	settings := run.Defaults()
	model, err := machine.FindModel(m.Name)
	if err == nil {
		settings.Model, err = model.WithMHz(m.MHz)
	}
	if err != nil {
		return err
	}
	for i := range m.Times {
		t := &m.Times[i]
		if err := t.measure(settings); err != nil {
			return fmt.Errorf("%s on the %s: %w", t.Program, m.Name, err)
		}
		m.WorstError = max(m.WorstError, math.Abs(t.Error))
	}
	return nil
}

func (t *Time) measure(settings run.Settings) error {
	source, sourceErr := stopwatch.ReadFile("stopwatch/" + t.Program + ".asm")
	code, codeErr := stopwatch.ReadFile("stopwatch/" + t.Program + ".com")
	file, err := dos.Parse(t.Program+".com", code)
	if err := cmp.Or(sourceErr, codeErr, err); err != nil {
		return err
	}
	firstLine, _, _ := strings.Cut(string(source), "\n")
	t.About = strings.Trim(firstLine, "; .\r")

	pc, err := run.New(settings, run.DOS(file))
	if err != nil {
		return err
	}
	defer pc.Close()
	pc.RunUntil(time.Second)
	t.Ours, err = strconv.Atoi(strings.TrimSpace(string(pc.Status().DOS.Output)))
	t.Error = math.Round(1e4*float64(t.Ours-t.Real)/float64(t.Real)) / 100
	return cmp.Or(pc.Err(), err)
}
