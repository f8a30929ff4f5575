package main

import (
	"encoding/json"
	"fmt"
	"html"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/lab/report"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/outside"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func build(t *testing.T, code string) string {
	return outside.Build(t, "homework", fstest.MapFS{"main.go": {Data: []byte(code)}})
}

func rows(t *testing.T, program string, args ...string) map[string]report.Row {
	t.Helper()
	var summary report.Summary
	out, err := exec.Command(program, append(args, "--json")...).Output()
	if err == nil {
		err = json.Unmarshal(out, &summary)
	}
	if err != nil {
		t.Fatalf("%v: %v", args, err)
	}
	byName := map[string]report.Row{}
	for _, row := range summary.Rows {
		byName[*row.Pacing] = row
	}
	return byName
}

func TestTheManualsMethodRacesFromAModuleOfItsOwn(t *testing.T) {
	code := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(read(t, "../../docs/homework.md"))[1]
	if lines := strings.Count(code, "\n"); code != read(t, "main.go") || lines >= 30 {
		t.Errorf("the manual's %d lines should be main.go, and fewer than 30", lines)
	}
	program, page := build(t, code), filepath.Join(t.TempDir(), "page.html")
	got := rows(t, program, "--machine", "286", "--for", "2s", "--report", page)
	if mine := got["steady"]; len(got) != len(pacing.Methods())+1 || math.Abs(*mine.FPS-25) > 0.01 || math.Abs(*mine.Speed-1) > 0.001 {
		t.Errorf("%d methods ran, and steady at %v fps and speed %v; want 25 and 1", len(got), *mine.FPS, *mine.Speed)
	}
	if !strings.Contains(read(t, page), "// steady draws every 40 ms") {
		t.Error("the report does not show the method's loop")
	}
	t.Run("the report's loops can be copied", func(t *testing.T) { testCopies(t, read(t, page)) })
}

// testCopies builds a program from nothing but the report's code. Each copy must do just as its original.
func testCopies(t *testing.T, page string) {
	testkit.OnlyLong(t)
	var loops, methods strings.Builder
	for _, block := range regexp.MustCompile(`(?s)<pre><code>(// .*?)// lab\.Race\((.*?)\)</code>`).FindAllStringSubmatch(page, -1) {
		loops.WriteString(html.UnescapeString(block[1]))
		methods.WriteString(html.UnescapeString(block[2]) + ",\n")
	}
	got := rows(t, build(t, fmt.Sprintf(`package main
		import ("fmt"; "math"; "time"; "%[1]s/lab"; "%[1]s/pacing")
		%s
		func main() { _ = lab.Race(%s) }`, "github.com/retro/retro/runtime", &loops, &methods)), "--machine", "286", "--for", "1s")
	for _, name := range append(pacing.MethodNames(), "steady") {
		copied, original := got["my-"+name], got[name]
		switch {
		case copied.FPS == nil:
			t.Errorf("the copy of %s did not run", name)
		case name != "steady" && (*copied.FPS != *original.FPS || *copied.Speed != *original.Speed):
			t.Errorf("%s has %v fps at speed %v, and its copy %v at %v", name, *original.FPS, *original.Speed, *copied.FPS, *copied.Speed)
		}
	}
}
