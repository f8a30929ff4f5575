//go:build packaging && linux

package packaging

import (
	"bytes"
	"debug/pe"
	"image"
	"image/color"
	"os"
	"os/exec"
	"testing"

	"github.com/retro/retro/internal/testkit/browsers"
	"github.com/retro/retro/internal/testkit/outside"
	"github.com/retro/retro/internal/testkit/xvfb"
)

// shipped has the released retro ship a game from a module of its own, and returns the folder that it wrote in.
func shipped(t *testing.T, system string) string {
	t.Helper()
	dir, scratch := t.TempDir(), t.TempDir()+"/Pat O'Brien"
	if err := os.Mkdir(scratch, 0o700); err != nil {
		t.Fatal(err)
	}
	execute(t, dir, "env", "TMPDIR="+scratch, headless(t), "ship", system, outside.Module(t, "lamp", os.DirFS("../internal/cli/ship/testdata/lamp")))
	return dir
}

// lampShines looks for the game's blue in a real window.
func lampShines(t *testing.T, game ...string) {
	t.Helper()
	cmd := exec.Command(game[0], append(game[1:], "--mute")...)
	cmd.Dir = t.TempDir()
	app := xvfb.Start(t, 1280, 1024).Run(cmd)
	app.AwaitPicture("a blue screen", func(img *image.RGBA) bool {
		return img.RGBAAt(img.Rect.Dx()/2, img.Rect.Dy()/3) == color.RGBA{0, 0, 170, 255}
	})
	app.Close()
	if status := app.Wait(); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func hasAnIconAndNoConsole(t *testing.T, program string) {
	t.Helper()
	f, err := pe.Open(program)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	if kind := f.OptionalHeader.(*pe.OptionalHeader64).Subsystem; kind != pe.IMAGE_SUBSYSTEM_WINDOWS_GUI {
		t.Errorf("its subsystem is %d", kind)
	}
	var resources []byte
	if section := f.Section(".rsrc"); section != nil {
		resources, _ = section.Data()
	}
	if icons := bytes.Count(resources, []byte("\x89PNG")); icons != 4 {
		t.Errorf("it has %d icons, want one of each of 4 sizes", icons)
	}
}

func TestAGameShippedForLinux(t *testing.T) {
	dir := shipped(t, "linux")
	execute(t, dir, "tar", "-xf", only(t, dir+"/*.tar.gz"), "--strip-components", "1")
	licenses(t, dir+"/THIRD-PARTY-LICENSES.txt", dir+"/lamp")
	lampShines(t, dir+"/lamp")
}

func TestWebZip(t *testing.T) {
	dir := t.TempDir()
	execute(t, dir, "unzip", "-q", released(t, "*-web.zip"))
	execute(t, dir, "diff", "-r", dir, released(t, "web"))
	only(t, dir+"/LICENSE.txt")
	tab := browsers.StartChromium(t)
	tab.Open(browsers.Serve(t, os.DirFS(dir)) + "?run=bricks&divisor=19886")
	tab.WaitForText("bricks - 60.00 Hz")
}
