package diagram

import (
	"bytes"
	"encoding/xml"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/retro/retro/internal/workbench"
	"github.com/retro/retro/internal/workbench/script"
)

var update = flag.Bool("update", false, "draw the manual's diagrams again")

// A drawing is a diagram as an XML parser sees it.
type drawing struct {
	Title  string `xml:"title"`
	Height int    `xml:"height,attr"`
	Texts  []struct {
		Class string `xml:"class,attr"`
		X     int    `xml:"x,attr"`
		Y     int    `xml:"y,attr"`
		Words string `xml:",chardata"`
	} `xml:"text"`
	Paths []struct {
		Class string `xml:"class,attr"`
		D     string `xml:"d,attr"`
	} `xml:"path"`
}

func (d drawing) words(class string) (words []string) {
	for _, text := range d.Texts {
		if text.Class == class {
			words = append(words, text.Words)
		}
	}
	return words
}

func parse(t *testing.T, text string) []script.Case {
	t.Helper()
	cases, err := script.Parse("t.pit", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(cases)
}

func render(c script.Case) ([]byte, error) {
	var svg bytes.Buffer
	err := Render(&svg, c)
	return svg.Bytes(), err
}

func parseFile(t *testing.T, file string) []script.Case {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return parse(t, string(text))
}

func draw(t *testing.T, c script.Case) (d drawing) {
	t.Helper()
	svg, err := render(c)
	if err == nil {
		err = xml.Unmarshal(svg, &d)
	}
	if err != nil {
		t.Fatalf("%s: %v", c.Name, err)
	}
	return d
}

func TestManualIsCurrent(t *testing.T) {
	const pictures = "../../../docs/img/"
	cases := parseFile(t, pictures+"timer-modes.pit")
	var out strings.Builder
	if failed, _ := workbench.Report(&out, slices.Values(cases), false); failed != 0 {
		t.Error(&out)
	}
	for _, c := range cases {
		file := pictures + "timer-" + c.Name + ".svg"
		want, err := render(c)
		if err == nil && *update {
			err = os.WriteFile(file, want, 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(file); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is out of date (%v): run this test with -update", file, err)
		}
	}
}

func TestOutMovesWithTheCount(t *testing.T) {
	d := draw(t, parse(t, "write 43 14\nwrite 40 03\nclock 4")[0])
	if got, want := d.words("value"), []string{"–", "3", "2", "1", "3"}; !slices.Equal(got, want) {
		t.Errorf("counts %v, want %v", got, want)
	}
	falls := map[string]int{}
	for _, text := range d.Texts {
		if text.Class == "pulse" {
			falls[text.Words] = text.X
		}
	}
	var start, low, control, high, fall, rise int
	for _, path := range d.Paths {
		if path.Class == "out" {
			if _, err := fmt.Sscanf(path.D, "M%d %dH%dV%dH%dV%dH%d", &start, &low, &control, &high, &fall, &low, &rise); err != nil {
				t.Fatal(err)
			}
		}
	}
	if high >= low || control >= falls["1"] || fall != falls["3"] || rise != falls["4"] {
		t.Errorf("OUT rises at x=%d, falls at %d and rises at %d, with pulses at %v", control, fall, rise, falls)
	}
}

func TestFoldsAndFailuresAreLabelled(t *testing.T) {
	d := draw(t, parse(t, "clock 1000006\nout 0 = 1")[0])
	if got := d.words("pulse"); !slices.Contains(got, "1,000,000") || !slices.Contains(got, "1000006") {
		t.Errorf("labels %v, want a fold of 1,000,000 and a last pulse of 1000006", got)
	}
	if got := d.words("wrong"); !slices.Equal(got, []string{"out 0: expected 1, found 0"}) {
		t.Errorf("failures %q", got)
	}
}

func TestNameStaysText(t *testing.T) {
	const name = `</title><script>alert("&%d")</script>`
	if d := draw(t, parse(t, "case "+name+"\nclock 1")[0]); d.Title != name || d.words("title")[0] != name {
		t.Errorf("the name came back as %q and %q", d.Title, d.words("title"))
	}
}

func TestEverythingIsOnThePage(t *testing.T) {
	cases := append(parseFile(t, "../testdata/datasheet.pit"), parse(t, strings.Repeat("read 40\n", 100))...)
	for _, c := range cases {
		d := draw(t, c)
		for _, text := range d.Texts {
			if text.X < 0 || text.X > lanesRight || text.Y > d.Height {
				t.Errorf("%s: %q is at %d, %d", c.Name, text.Words, text.X, text.Y)
			}
		}
	}
}
