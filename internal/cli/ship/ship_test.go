package ship

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestWhatIsMissingIsNamed(t *testing.T) {
	const goMod, main = "module game\n", "package main\n\nfunc main() {}\n"
	for want, source := range map[string]map[string]string{
		"holds no Go files":        {"go.mod": goMod},
		`run "go mod init game"`:   {"main.go": main},
		"is not a main package":    {"go.mod": goMod, "game.go": "package game\n"},
		"and call desktop.Main":    {"go.mod": goMod, "main.go": main},
		`"go mod tidy" often does`: {"go.mod": goMod, "main.go": "package main\n\nimport _ \"" + module + "/runtime\"\n"},
	} {
		dir, tree := filepath.Join(t.TempDir(), "game"), fstest.MapFS{}
		for name, text := range source {
			tree[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if err := os.CopyFS(dir, tree); err != nil {
			t.Fatal(err)
		}
		g, err := Find(t.Context(), dir, io.Discard)
		if err == nil {
			_, err = g.Web(t.Context())
		}
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line with %q", err, want)
		}
	}

	t.Setenv("PATH", t.TempDir())
	if _, err := Find(t.Context(), ".", io.Discard); err == nil || !strings.Contains(err.Error(), "install Go") {
		t.Errorf("with no Go: %v", err)
	}
	if _, err := new(Game).Windows(t.Context()); err == nil || !strings.Contains(err.Error(), "mingw-w64") {
		t.Errorf("with no C compiler: %v", err)
	}
}

func TestNeedsAreThoseOfTheSetUp(t *testing.T) {
	table, err := os.ReadFile("../../../scripts/needs.txt")
	if err != nil {
		t.Fatal(err)
	}
	var columns [3][]string
	for line := range strings.Lines(string(table)) {
		if f := strings.Fields(line); len(f) > 0 && f[0] == "build" {
			for i := range columns {
				columns[i] = slices.DeleteFunc(append(columns[i], f[2+i]), func(name string) bool { return name == "-" })
			}
		}
	}
	join := func(i int) string { return strings.Join(columns[i], " ") }
	if want := (need{apt: join(0), dnf: join(1), pacman: join(2)}); windowLibraries != want {
		t.Errorf("got %+v, want %+v", windowLibraries, want)
	}
}

func TestAWideIconIsFittedInEachSquare(t *testing.T) {
	wide := image.NewPaletted(image.Rect(0, 0, 64, 32), color.Palette{color.White})
	ico := (&Game{Icon: wide}).windowsIcon()
	for i, side := range []int{16, 32, 48, 256} {
		entry := ico[6+16*i:]
		icon, err := png.Decode(bytes.NewReader(ico[binary.LittleEndian.Uint32(entry[12:]):][:binary.LittleEndian.Uint32(entry[8:])]))
		if err != nil || icon.Bounds().Dx() != side || entry[0] != byte(side) {
			t.Fatalf("icon %d is not %d across: %v", i, side, err)
		}
		_, _, _, above := icon.At(side/2, side/4-1).RGBA()
		if _, _, _, inside := icon.At(0, side/4).RGBA(); above != 0 || inside != 0xFFFF {
			t.Errorf("at %d, the picture does not start a quarter of the way down", side)
		}
	}
}
