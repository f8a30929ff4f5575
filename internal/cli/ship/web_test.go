//go:build !race

// What these test runs in other processes, so the race detector would only repeat them.

package ship

import (
	"archive/zip"
	"bytes"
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

// The VGA's colours 1 to 5.
var (
	blue, green, cyan = color.RGBA{0, 0, 170, 255}, color.RGBA{0, 170, 0, 255}, color.RGBA{0, 170, 170, 255}
	red, magenta      = color.RGBA{170, 0, 0, 255}, color.RGBA{170, 0, 170, 255}
)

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

// reveal opens the control bar at an item, and returns its selector.
func (p page) reveal(name string) string {
	p.T.Helper()
	item := fmt.Sprintf(`button[name=%q]`, name)
	p.WaitFor(fmt.Sprintf("document.querySelector(%q)", item)) // so the bar is this scene's, and will not be made afresh
	p.Do(chromedp.Click(chromedp.CSS("#more")), chromedp.Click(chromedp.CSS("details:has("+item+") summary")))
	return item
}

// choose clicks an item of the control bar.
func (p page) choose(name string) {
	p.T.Helper()
	p.Do(chromedp.Click(chromedp.CSS(p.reveal(name))))
}

func (p page) hasLink(query string) {
	p.T.Helper()
	p.WaitFor(fmt.Sprintf("location.search === %q", query))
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
	must(t, os.WriteFile(filepath.Join(dir, "LAMP.COM"), nasm.File(t, "testdata/lamp.asm"), 0o600))
	retro.run(t, dir, "run", "LAMP.COM", "--headless", "--for", "10m", "--keys", "5m:a,9m:a", "--record", "lamp.rec")
	for _, name := range []string{"desktop.rec", "lamp.rec", "LAMP.COM"} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		must(t, err)
		site[name] = &fstest.MapFile{Data: data}
	}
	// It draws CGA graphics and shows no frame, for which auto chooses an XT with that card.
	site["CGA.COM"] = &fstest.MapFile{Data: nasm.COM(t, "mov ax, 4\n int 10h\n mov ax, 0B800h\n mov es, ax\n inc byte [es:0]\n again: hlt\n jmp again")}
	site["frame.html"] = &fstest.MapFile{Data: []byte(`<link rel="icon" href="icon.png"><body style="margin: 0"><iframe src="./?run=LAMP.COM" style="border: 0; width: 640px; height: 520px"></iframe>`)}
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
		p.Open(url + "?run=bricks&hz=60&machine=286&mute&utm_source=class")
		p.WaitForText("bricks - 60.00 Hz (divisor 19886) - 286")
		p.setDivisor("1")
		p.WaitForText("--divisor: divisor 1 is out of range")
		p.setDivisor("11932")
		p.WaitForText("100.0")
		p.hasLink("?run=bricks&divisor=11932&machine=286&mute")
		p.Do(chromedp.Click(chromedp.CSS("#more")), chromedp.Click(chromedp.CSS("#copy")))
		p.WaitForText(url + "?run=bricks&divisor=11932&machine=286&mute")
		p.WaitFor(`["F5", "F11", "F12", "F2"].filter((code) => !document.body.dispatchEvent(new KeyboardEvent("keydown", {code, bubbles: true, cancelable: true}))) == "F2"`)
	})
	step("a bad link", func(*testing.T) {
		p.Open(url + "?run=bricks&divisor=<b>x")
		p.WaitForText(`retro: --divisor: divisor "<b>x" is not a number`)
		p.Open(url + "?run=bricks&screenshot=/retro/scores.json")
		p.WaitForText("a link cannot give a path that starts with /")
		p.Open(url + "?run=<b>x.ZIP")
		p.WaitForText("This site has no <b>x.ZIP")
	})
	step("a link that prints, and names a download", func(*testing.T) {
		p.Open(url + "?trace=letter&svg=run.bat")
		p.WaitForText("IRQ 0")
		p.Download("run.bat.dat")
	})
	step("a link keeps the machine that retro chose", func(*testing.T) {
		p.Open(url + "?run=CGA.COM&machine=auto&fps=25&args=/retro")
		p.hasLink("?run=CGA.COM&machine=xt&video=cga&fps=25&args=%2Fretro")
		p.choose("inspect")
		p.WaitForText("CGA.COM - inspected")
		p.WaitFor(`caption.textContent.includes("Time of day")`)
	})
	step("the form shows a program's own divisor", func(*testing.T) {
		p.Open(url + "?run=timer30")
		p.WaitFor(`document.querySelector("#field-divisor")?.value === "39772"`)
		p.setDivisor("65536")
		p.WaitForText("timer30 - 18.21 Hz")
	})
	step("rewind, for as long as it is held", func(*testing.T) {
		item := p.reveal("rewind")
		p.Mouse(item, true)
		p.WaitForText("- rewinding")
		p.Mouse(item, false)
		p.WaitFor(`!/rewinding|seeking/.test(document.title)`)
	})
	step("a ZIP of several programs", func(t *testing.T) {
		var archive bytes.Buffer
		must(t, WriteZIP(&archive, fstest.MapFS{"CGA.COM": site["CGA.COM"], "<i>.COM": site["LAMP.COM"]}))
		must(t, os.WriteFile(filepath.Join(dir, "two.zip"), archive.Bytes(), 0o600))
		p.Drop(filepath.Join(dir, "two.zip"))
		p.WaitFor(`document.querySelector("#field-open")?.textContent.includes("<i>.COM")`)
		p.Tap("Enter")
		p.shows(blue)
		p.hasLink("") // a reload could not bring the ZIP back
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
		must(t, os.Rename(filepath.Join(dir, "desktop.rec"), filepath.Join(dir, "--help.rec")))
		p.Drop(filepath.Join(dir, "--help.rec"))
		p.WaitFor(`document.title.startsWith("bricks")`)
	})
	step("a replay seeks, and is taken over", func(*testing.T) {
		p.Open(url + "?replay=lamp.rec&from=6m")
		p.shows(green)
		p.hasLink("?replay=lamp.rec&from=6m")
		p.choose("resume")
		p.shows(cyan)
		p.WaitFor(`document.body.classList.contains("played")`) // so a phone has its keys
		p.Tap("KeyA")
		p.shows(red)
	})
	step("in a frame", func(*testing.T) {
		p.Do(chromedp.Navigate(url + "frame.html"))
		p.shows(blue)
		p.Do(chromedp.MouseClickXY(300, 300))
		p.Tap("KeyA")
		p.shows(green)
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
	if p.Requests.Load() == 0 {
		t.Error("no request was seen, so none was checked")
	}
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
	p.Open(url + "?jam=7&from_page=/jam/retro")
	p.WaitForText("<i>Lamp</i> - 18.2")
	p.shows(blue)
	p.Do(chromedp.MouseClickXY(300, 300))
	p.shows(green)
	p.Tap("Space")
	p.shows(cyan)
	p.WaitFor("window.heard")
	chromium.Eval[bool](p.Tab, `navigator.getGamepads = () => [{ axes: [0, 0], buttons: [{ pressed: true }] }]; dispatchEvent(new Event("gamepadconnected"))`)
	p.shows(red)

	p.Do(chromedp.EmulateViewport(390, 760, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch))
	defer p.Do(chromedp.EmulateViewport(640, 525))
	p.Open(url)
	p.shows(red)
	if size := chromium.Eval[[]int](p.Tab, `(({width, clientWidth}) => [width, clientWidth])(document.querySelector("canvas"))`); !slices.Equal(size, []int{780, 390}) {
		t.Errorf("the canvas has %d pixels across its %d points, want 780 and 390", size[0], size[1])
	}
	p.Do(chromedp.Tap(chromedp.CSS(`[data-code="Space"]`)))
	p.shows(magenta)
	p.Do(chromedp.Tap(chromedp.CSS(`[data-code="Escape"]`)))
	p.WaitForText("Play again")
}
