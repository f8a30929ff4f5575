package examples_test

import (
	"bytes"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
)

const sources = "../../../examples/dos"

func TestBinariesMatchTheirSource(t *testing.T) {
	if found, _ := filepath.Glob(sources + "/*.asm"); len(found) != len(examples.All()) {
		t.Errorf("there are %d sources for %d examples", len(found), len(examples.All()))
	}
	for _, e := range examples.All() {
		if _, clash := catalog.Find(e.Name); clash {
			t.Errorf("%s is also the name of a game", e.Name)
		}
		file, ok := examples.Find(strings.ToUpper(e.Name))
		if !ok || !bytes.Equal(file.Image.Body, nasm.File(t, filepath.Join(sources, e.Name+".asm"))) {
			t.Errorf(`%s is out of date: run "go generate ./internal/dos/examples"`, e.Name)
		}
	}
}

func TestSpeeds(t *testing.T) {
	// The length falls between frames, when the box is whole.
	const length, topRow = 4010 * time.Millisecond, 0xA0000 + 92*320
	for name, pixelsPerSecond := range map[string]float64{"biostick": 18.2065, "timer30": 30.0005, "vsync": 70.086, "elapsed": 60} {
		file, _ := examples.Find(name)
		for _, model := range []string{"386", "pentium"} {
			video := dostest.Run(t, run.DOS(file), dostest.On(t, model), "", length).Board().VGA
			var x uint32
			for x < 320 && video.Read(topRow+x) == 0 {
				x++
			}
			if want := pixelsPerSecond * length.Seconds(); math.Abs(float64(x)-want) > 3 {
				t.Errorf("%s on the %s: the box is at %d, want %.0f", name, model, x, want)
			}
		}
	}
}
