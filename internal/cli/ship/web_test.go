//go:build !race

// What these test runs in other processes, so the race detector would only repeat them.

package ship

import (
	"archive/zip"
	"fmt"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"github.com/retro/retro/internal/testkit/chromium"
	"github.com/retro/retro/internal/testkit/nasm"
	"github.com/retro/retro/internal/testkit/outside"
)

// The VGA's colours 1 to 4.
var blue, green, cyan, red = color.RGBA{0, 0, 170, 255}, color.RGBA{0, 170, 0, 255}, color.RGBA{0, 170, 170, 255}, color.RGBA{170, 0, 0, 255}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// An installed is a retro that is far from its source.
type installed string

func (retro installed) run(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command(string(retro), args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("retro %q: %v\n%s", args, err, out)
	}
	return string(out)
}

type page struct{ *chromium.Tab }

func (p page) shows(want color.RGBA) {
	p.T.Helper()
	p.Until(fmt.Sprint("the colour ", want), func() bool {
		picture := p.Picture()
		return color.RGBAModel.Convert(picture.At(picture.Bounds().Dx()/2, picture.Bounds().Dy()/3)) == want
	})
}

// choose clicks an item of the control bar.
func (p page) choose(name string) {
	p.T.Helper()
	item := fmt.Sprintf(`button[name=%q]`, name)
	p.Do(chromedp.Click(chromedp.CSS("#more")), chromedp.Click(chromedp.CSS("details:has("+item+") summary")), chromedp.Click(chromedp.CSS(item)))
}

func (p page) setDivisor(text string) {
	p.T.Helper()
	p.Do(chromedp.Click(chromedp.CSS("#more")), chromedp.Click(chromedp.CSS(`label[for="field-divisor"]`)))
	chromium.Eval[bool](p.Tab, `document.activeElement.select() ?? true`)
	p.Do(chromedp.KeyEvent(text + "\r"))
}

func TestInABrowser(t *testing.T) {
	p, retro := page{chromium.Start(t)}, installed(filepath.Join(t.TempDir(), "retro.exe"))
	build := exec.Command("go", "build", "-o", string(retro), "../../../cmd/retro")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	game, err := Find(t.Context(), "../../../cmd/retro", os.Stderr)
	must(t, err)
	site, err := game.Site(t.Context())
	must(t, err)
	// The fonts of the charts are the easiest 3 MB to bring back by mistake.
	if first, whole := len(site["main.wasm.gz"].Data), len(site["report.wasm.gz"].Data); first > 6e6 {
		t.Errorf("the first download is %d bytes, of %d", first, whole)
	}

	dir := t.TempDir()
	lamp := filepath.Join(dir, "<b>.COM")
	must(t, os.WriteFile(lamp, nasm.File(t, "testdata/lamp.asm"), 0o600))
	retro.run(t, dir, "run", "bricks", "--headless", "--for", "3s", "--keys", "500ms:space,1s:+left", "--record", "desktop.rec")
	recording, err := os.ReadFile(filepath.Join(dir, "desktop.rec"))
	must(t, err)
	site["desktop.rec"] = &fstest.MapFile{Data: recording}
	url := chromium.Serve(t, site)
	step := func(name string, f func(t *testing.T)) {
		if t.Failed() {
			return // each may build on the last, and is slow to give up
		}
		t.Run(name, func(t *testing.T) {
			defer func(whole testing.TB) { p.T = whole }(p.T)
			p.T = t
			f(t)
		})
	}

	step("a link, and a changed divisor", func(*testing.T) {
		p.Open(url + "?run=bricks&hz=60&machine=286&utm_source=class")
		p.WaitForText("bricks - 60.00 Hz (divisor 19886) - 286")
		p.setDivisor("1")
		p.WaitForText("--divisor: divisor 1 is out of range")
		p.setDivisor("11932")
		p.WaitForText("100.0")
		p.WaitFor(`location.search === "?run=bricks&divisor=11932&machine=286"`)
		p.WaitFor(`["F5", "F11", "F12", "F2"].filter((code) => !document.body.dispatchEvent(new KeyboardEvent("keydown", {code, bubbles: true, cancelable: true}))) == "F2"`)
	})
	step("a bad link", func(*testing.T) {
		p.Open(url + "?run=bricks&divisor=<b>x")
		p.WaitForText(`retro: --divisor: divisor "<b>x" is not a number`)
		p.Open(url + "?run=bricks&screenshot=/retro/scores.json")
		p.WaitForText("a link cannot name a file in /retro")
	})
	step("a dropped file, keys, a download and a reload", func(t *testing.T) {
		p.Open(url)
		p.Drop(lamp)
		p.shows(blue)
		p.Tap("KeyA")
		p.shows(green)
		p.choose("save_screenshot")
		file, err := os.Open(p.Download("b-com-001.png"))
		must(t, err)
		defer func() { _ = file.Close() }()
		if shot, err := png.Decode(file); err != nil || color.RGBAModel.Convert(shot.At(9, 9)) != green {
			t.Errorf("the screenshot is not green (%v)", err)
		}
		p.Open(url)
		p.Drop(lamp)
		p.shows(green)
	})
	step("recordings cross between the hosts", func(t *testing.T) {
		p.choose("record")
		p.WaitForText("Recording")
		p.shows(green)
		p.Tap("KeyA")
		p.shows(cyan)
		p.choose("record")
		if said := retro.run(t, dir, "replay", p.Download("b-com.rec"), "--headless"); !strings.Contains(said, "matches the recording") {
			t.Errorf("the desktop's replay said %q", said)
		}
		p.Open(url + "?replay=desktop.rec&headless")
		p.WaitForText("matches the recording")
	})
	step("a race and its report", func(t *testing.T) {
		p.Open(url + "?compare=stall&pacing=tick,elapsed&machine=286")
		p.WaitForText("retro compare - stall")
		p.choose("report")
		if report, _ := os.ReadFile(p.Download("stall.html")); !strings.Contains(string(report), "<svg") || !strings.Contains(string(report), "--machine 286") {
			t.Errorf("the report is %.300q", report)
		}
	})
	step("a shipped game", func(t *testing.T) { shippedGame(t, p, retro) })
	step("a browser that refuses", func(*testing.T) {
		p.Prepare(`Object.defineProperty(window, "indexedDB", { get() { throw new DOMException("no", "SecurityError"); } })`)
		p.Open(url + "?run=letter")
		p.WaitForText("This browser refuses storage")
		p.WaitForText("letter - 18.2")
		p.Prepare(`HTMLCanvasElement.prototype.getContext = () => null; delete window.WebAssembly`)
		p.Open(url)
		p.WaitForText("This browser has no WebAssembly and no WebGL 2")
	})
}

func shippedGame(t *testing.T, p page, retro installed) {
	dir, site := t.TempDir(), t.TempDir()
	retro.run(t, dir, "ship", "web", outside.Module(t, "lamp", os.DirFS("testdata/lamp")))
	archive, err := zip.OpenReader(filepath.Join(dir, "lamp-web.zip"))
	must(t, err)
	defer func() { _ = archive.Close() }()
	must(t, os.CopyFS(site, archive))
	if licences, _ := os.ReadFile(filepath.Join(site, licencesName)); !strings.Contains(string(licences), module+" v0.0.0: LICENSE") {
		t.Errorf("retro's licence is not among %.300q", licences)
	}
	url := chromium.Serve(t, os.DirFS(site))

	p.Prepare(`{ const start = AudioBufferSourceNode.prototype.start; AudioBufferSourceNode.prototype.start = function (at) { window.heard = true; start.call(this, at); } }`)
	p.Open(url + "?jam=7")
	p.WaitForText("<i>Lamp</i> - 18.2")
	p.shows(blue)
	p.Do(chromedp.MouseClickXY(300, 300))
	p.shows(green)
	p.Tap("Space")
	p.shows(cyan)
	p.WaitFor("window.heard")

	p.Do(chromedp.EmulateViewport(390, 760, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch))
	defer p.Do(chromedp.EmulateViewport(640, 525))
	p.Open(url)
	p.shows(cyan)
	if size := chromium.Eval[[]int](p.Tab, `(({width, clientWidth}) => [width, clientWidth])(document.querySelector("canvas"))`); !slices.Equal(size, []int{780, 390}) {
		t.Errorf("the canvas has %d pixels across its %d points, want 780 and 390", size[0], size[1])
	}
	p.Do(chromedp.Tap(chromedp.CSS(`[data-code="Space"]`)))
	p.shows(red)
	p.Do(chromedp.Tap(chromedp.CSS(`[data-code="Escape"]`)))
	p.WaitForText("Play again")
}
