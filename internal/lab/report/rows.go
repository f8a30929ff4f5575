// Package report writes the lab's results down: as a table, as JSON or CSV rows,
// and as a page with charts.
package report

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/retro/retro/internal/lab"
)

// A Summary is a result as --json prints it.
type Summary struct {
	Experiment  string   `json:"experiment"`
	Conclusions []string `json:"conclusions"`
	Rows        []Row    `json:"rows"`
}

// A Row is one run. A figure that does not apply is null, as all are if there is an Error.
type Row struct {
	Pacing    *string `json:"pacing"`
	Clock     *string `json:"clock"`
	Machine   string  `json:"machine"`
	MHz       float64 `json:"mhz"`
	Divisor   int     `json:"divisor"`
	BIOSClock *string `json:"bios_clock"`

	FPS             *float64 `json:"fps"`
	Speed           *float64 `json:"speed"`
	PixelsPerSecond *float64 `json:"pixels_per_second"`
	PositionError   *float64 `json:"position_error_px"`
	FrameP50        *float64 `json:"frame_ms_p50"`
	FrameP99        *float64 `json:"frame_ms_p99"`
	Jitter          *float64 `json:"jitter_ms"`
	LateFrames      *int64   `json:"late_frames"`
	BIOSClockError  *float64 `json:"bios_clock_error_seconds"`
	Busy            *float64 `json:"busy"`

	LargestJump *float64 `json:"largest_jump_px"`
	LargestLag  *int     `json:"largest_lag_ticks"`
	Comparison  *string  `json:"comparison"`
	FrozeAt     *float64 `json:"froze_at_seconds"`

	Error *string `json:"error"`

	RefreshHz  *int     `json:"refresh_hz"`
	KeyToPixel *float64 `json:"key_to_pixel_ms"`
}

func Summarise(r lab.Result) Summary {
	s := Summary{Experiment: r.Plan.Experiment.Name, Conclusions: r.Conclusions}
	for _, run := range r.Runs {
		s.Rows = append(s.Rows, rowOf(r.Plan, run))
	}
	return s
}

func rowOf(p lab.Plan, r lab.Run) Row {
	row := Row{Machine: r.Model.Name, MHz: r.Model.Hz.MHz(), Divisor: int(r.Divisor)}
	if p.Framed() {
		row.namePacing(r.Case)
	}
	if r.Err != nil {
		row.Error = new(r.Err.Error())
		return row
	}
	if r.KeyDelay > 0 {
		row.KeyToPixel = millis(r.KeyDelay)
	}
	row.Busy, row.BIOSClockError = figure(r.Busy), figure(r.BIOSError.Seconds())
	if p.Framed() {
		row.addFrames(p, r)
		return row
	}
	if r.Speed > 0 {
		row.Speed = figure(r.Speed)
	}
	if r.FPS > 0 {
		row.addFrameTimes(r)
	}
	return row
}

func (row *Row) namePacing(c lab.Case) {
	row.Pacing, row.BIOSClock = new(lab.ByMethod.Of(c)), new(string(c.BIOSClock))
	row.RefreshHz = new(int(c.Refresh))
	if c.Clock() != "" {
		row.Clock = new(string(c.Clock()))
	}
	if c.ClockInUse() != "" {
		row.Comparison = new(c.Comparison())
	}
}

func (row *Row) addFrameTimes(r lab.Run) {
	row.FPS, row.FrameP50, row.FrameP99, row.Jitter = figure(r.FPS), millis(r.P50), millis(r.P99), millis(r.Jitter)
	if r.CanBeLate {
		row.LateFrames = new(r.Late)
	}
}

func (row *Row) addFrames(p lab.Plan, r lab.Run) {
	row.addFrameTimes(r)
	row.Speed, row.LargestLag = figure(r.Speed), new(r.WorstLag)
	if rate := float64(p.Rate); p.Program == nil {
		row.PixelsPerSecond, row.PositionError = figure(rate*r.Speed), figure(rate*r.Lead)
		row.LargestJump = figure(rate * r.LongestStep.Seconds())
	}
	if r.Frozen {
		row.FrozeAt = figure(r.FrozeAt.Seconds())
	}
}

// figure rounds off the last digits, in which one kind of host may differ from another.
func figure(v float64) *float64 { return new(math.Round(v*1e6)/1e6 + 0) } // adding 0 turns -0 into 0

func millis(d time.Duration) *float64 { return figure(d.Seconds() * 1000) }

// CSV writes the rows under a line of their JSON names. A null is an empty cell.
func (s Summary) CSV(w io.Writer) error {
	lines := make([][]string, 1+len(s.Rows))
	for field := range reflect.TypeFor[Row]().Fields() {
		lines[0] = append(lines[0], field.Tag.Get("json"))
		for i, row := range s.Rows {
			lines[1+i] = append(lines[1+i], cell(reflect.ValueOf(row).FieldByIndex(field.Index)))
		}
	}
	return csv.NewWriter(w).WriteAll(lines)
}

func cell(v reflect.Value) string {
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Invalid:
		return ""
	case reflect.String:
		if text := v.String(); text != "" && strings.ContainsRune("=+-@\t\r", rune(text[0])) {
			return "'" + text // or a spreadsheet would take it for a formula
		}
		return v.String()
	default:
		number, _ := json.Marshal(v.Interface()) // every figure is finite
		return string(number)
	}
}
