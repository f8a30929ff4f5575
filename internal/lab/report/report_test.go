package report

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/files/svg"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
)

func measure(t *testing.T, p lab.Plan) lab.Result {
	t.Helper()
	result, err := p.Measure(t.Context(), func(time.Duration) {})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// mixed has a run with no clock, one with a clock, and one that fails.
func mixed(t *testing.T) lab.Result {
	p := lab.NewPlan(lab.Experiments()[0])
	p.For, p.Work, p.Rate = time.Second, 8*time.Millisecond, 2000
	p.Grid = lab.Grid{Methods: []pacing.MethodName{pacing.Uncapped, pacing.Tick, pacing.Accumulator}, Models: board.Models()[3:4]}
	return measure(t, p)
}

func TestCSVHoldsWhatJSONHolds(t *testing.T) {
	summary := Summarise(mixed(t))
	var sheet strings.Builder
	if err := summary.CSV(&sheet); err != nil {
		t.Fatal(err)
	}
	lines, err := csv.NewReader(strings.NewReader(sheet.String())).ReadAll()
	if err != nil || len(lines) != 4 {
		t.Fatalf("%d lines, error %v", len(lines), err)
	}
	for i, row := range summary.Rows {
		text, _ := json.Marshal(row)
		var fields map[string]json.RawMessage
		if err := json.Unmarshal(text, &fields); err != nil || len(fields) != len(lines[0]) {
			t.Fatalf("%d fields for %d columns, error %v", len(fields), len(lines[0]), err)
		}
		for column, name := range lines[0] {
			if got, want := lines[1+i][column], strings.TrimPrefix(strings.Trim(string(fields[name]), `"`), "null"); got != want {
				t.Errorf("row %d: %s is %q in CSV and %q in JSON", i, name, got, want)
			}
		}
	}
}

func TestCSVTextIsNeverAFormula(t *testing.T) {
	var sheet strings.Builder
	if err := (Summary{Rows: []Row{{Error: new("=1+1.com: it is empty"), Speed: new(-1.5)}}}).CSV(&sheet); err != nil {
		t.Fatal(err)
	}
	if got := sheet.String(); !strings.Contains(got, ",'=1+1.com") || !strings.Contains(got, ",-1.5,") {
		t.Errorf("want the text quoted and the number left alone:\n%s", got)
	}
}

func TestTableIsAligned(t *testing.T) {
	var out strings.Builder
	result := mixed(t)
	result.Runs[0].KeyDelay, result.Runs[1].KeyDelay = 5*time.Millisecond, 0
	Tabulate(result).Print(&out)
	const want = `
pacing       clock          fps  speed   px/s  frame ms  late    busy  key ms
uncapped     -            125.0   6.87  13730      8.00     -  100.0%    5.00
tick         game         18.21   1.00   2000     54.93     0   14.6%       -
accumulator  timegettime  at a rate of 2000`
	if !strings.Contains(out.String(), want) {
		t.Errorf("got:\n%s\nwant it to hold:%s", &out, want)
	}
}

func page(t *testing.T, r lab.Result, command string) string {
	t.Helper()
	var out strings.Builder
	if err := NewPage(r, command).Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestPageHasEveryPartAndNeedsNothingElse(t *testing.T) {
	result := mixed(t)
	result.Runs[2].Err = errors.New("<script>bad</script>")
	html := page(t, result, "retro compare --report '<b>.html'")
	for _, part := range []string{
		"Position against time", "Frame times", "Speed against machine", "<td>uncapped</td>", ">125.0<",
		"func tick(p *pacing.Pacer", "func accumulator(", "retro compare --report &#39;&lt;b&gt;.html&#39;", "&lt;script&gt;bad",
	} {
		if !strings.Contains(html, part) {
			t.Errorf("the page lacks %q", part)
		}
	}
	if strings.Contains(html, "func retrace(") {
		t.Error("the page shows a loop that did not run")
	}
	if found := regexp.MustCompile(`<script|src=|@import|url\(|href="[^d]`).FindString(html); found != "" {
		t.Errorf("the page holds %q", found)
	}
}

func TestChartsAreSoundForEveryExperimentAndOddPlans(t *testing.T) {
	changes := map[string]func(*lab.Plan){
		"as it stands":             func(*lab.Plan) {},
		"shorter than a frame":     func(p *lab.Plan) { p.For = time.Nanosecond },
		"a sprite that stays put":  func(p *lab.Plan) { p.Rate = 0 },
		"frames that last forever": func(p *lab.Plan) { p.Work = lab.MaxWork },
		"too many to draw":         func(p *lab.Plan) { p.Work, p.Grid.MHz = time.Millisecond, []float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11} },
	}
	for _, e := range lab.Experiments() {
		for name, change := range changes {
			if name != "as it stands" && e.Name != "speed" { // the rest differ only in their cases
				continue
			}
			p := lab.NewPlan(e)
			p.For, p.Grid.Models, p.Grid.Divisors = 300*time.Millisecond, board.Models()[1:2], []clock.Divisor{65536}
			change(&p)
			result := measure(t, p)
			if _, err := json.Marshal(Summarise(result)); err != nil {
				t.Errorf("%s, %s: %v", e.Name, name, err)
			}
			figures := Figures(result)
			if len(figures) != 3 {
				t.Fatalf("%s, %s: %d figures", e.Name, name, len(figures))
			}
			for _, f := range figures {
				if err := errors.Join(checkSVG(f.SVG(svg.DeskWidth)), checkSVG(f.SVG(svg.PhoneWidth))); err != nil {
					t.Errorf("%s, %s, %s: %v", e.Name, name, f.Title, err)
				}
			}
		}
	}
}

func checkSVG(drawing string) error {
	if found := regexp.MustCompile(`NaN|Inf`).FindString(drawing); found != "" {
		return fmt.Errorf("it holds %s", found)
	}
	for decoder := xml.NewDecoder(strings.NewReader(drawing)); ; {
		if _, err := decoder.Token(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func TestAPageOfFailuresStillExplainsThem(t *testing.T) {
	result := mixed(t)
	result.Runs = result.Runs[2:]
	if html := page(t, result, ""); strings.Contains(html, "<svg") || !strings.Contains(html, "loops for ever") {
		t.Errorf("want no chart, and the error:\n%s", html)
	}
}

func TestThinningKeepsCorners(t *testing.T) {
	var points []svg.Point
	for x := range 31 {
		points = append(points, svg.Point{X: float64(x), Y: float64(min(x, 10) + max(x-20, 0))})
	}
	got := thin(points, linear, 0.01)
	if want := ([]svg.Point{{}, {X: 10, Y: 10}, {X: 20, Y: 10}, {X: 30, Y: 20}}); !slices.Equal(got, want) {
		t.Errorf("kept %v, want %v", got, want)
	}
}
