//go:build !race

package ship

import (
	"archive/zip"
	"bytes"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retro/retro/internal/testkit/browsers"
	"github.com/retro/retro/internal/testkit/outside"
)

func linkWaitsForFile(t *testing.T, p *page) {
	p.visit("?run=<b>.COM&machine=xt")
	p.WaitForText("This site has no <b>.COM")
	p.give(p.file("<b>.com", p.lamp), p.file("README", []byte("Press a key.")))
	p.shows(blue)
	p.WaitFor(`document.title.endsWith("- xt")`)
	p.isAt("") // a reload could not bring the file back
	p.act("save_screenshot")
	shot, err := png.Decode(bytes.NewReader(p.read(p.Download("b-com-001.png"))))
	if err != nil || color.RGBAModel.Convert(shot.At(9, 9)) != blue {
		t.Errorf("the screenshot is not blue (%v)", err)
	}
	p.Click("#home")
	p.WaitFor(`document.querySelector("#field-open")`)
	p.Run("history.back()")
	p.WaitFor(`document.title.endsWith("- xt")`)
}

func severalPrograms(t *testing.T, p *page) {
	var archive bytes.Buffer
	must(t, WriteZIP(&archive, fstest.MapFS{"OTHER.COM": {Data: []byte{0xC3}}, "<i>.COM": {Data: p.lamp}}))
	p.serve("served.zip", archive.Bytes())
	const listed = `document.querySelector("#field-open")?.textContent.includes("<i>.COM")`
	p.visit("?run=served.zip&machine=286")
	p.WaitFor(listed)
	p.Tap("Enter")
	p.isAt("?run=served.zip&program=%3Ci%3E.COM&machine=286")
	p.shows(blue)

	p.visit("")
	p.chromium.Drop(p.file("two.zip", archive.Bytes()))
	p.WaitForText("as last time")
	p.shows(blue)
	p.isAt("")
}

func jsdosBundle(t *testing.T, p *page) {
	var archive bytes.Buffer
	must(t, WriteZIP(&archive, fstest.MapFS{
		".jsdos/dosbox.conf": {Data: []byte("[autoexec]\nmount c .\nc:\ngo\n")},
		"GO.BAT":             {Data: []byte("@cd game\r\n@copy red.dat lamp.dat\r\n@lamp\r\n")},
		"game/LAMP.COM":      {Data: p.lamp}, "game/RED.DAT": {Data: []byte{4}}, "SETUP.COM": {Data: []byte{0xC3}},
	}))
	p.visit("")
	p.chromium.Drop(p.file("lamp.jsdos", archive.Bytes()))
	p.WaitForText("Starting game/LAMP.COM, by")
	p.shows(red)
	p.act("record") // which starts it again from its description
	p.WaitFor(`document.body.classList.contains("recording")`)
	p.shows(red)
	p.act("end_run")
	p.WaitFor(`document.querySelector("#field-open")?.textContent.includes("other programs")`)
}

func folders(_ *testing.T, p *page) {
	folder := filepath.Dir(p.file("maze/LAMP.COM", p.lamp))
	p.visit("")
	p.chromium.Drop(p.file("empty.zip", nil))
	p.WaitFor(`!line.hidden && line.className === "trouble"`)
	p.chromium.Drop(folder)
	p.shows(blue)
	p.WaitFor(`line.hidden`)
	p.visit("")
	p.Choose("#folder", folder)
	p.shows(blue)
	p.act("record") // which starts it again from its description
	p.WaitFor(`document.body.classList.contains("recording")`)
	p.shows(blue)
}

func recordingsCross(t *testing.T, p *page) {
	p.visit("")
	p.give(p.file("LAMP.COM", p.lamp))
	p.shows(blue)
	p.act("record")
	const badge = `document.body.classList.contains("recording")`
	p.WaitFor(badge)
	p.shows(blue)
	p.Tap("a")
	p.shows(green)
	p.give(p.file("OTHER.COM", append(slices.Clone(p.lamp), 0)))
	p.WaitForText("OTHER.COM")
	p.WaitFor("!" + badge)
	p.act("end_run")
	p.WaitFor(badge)
	p.act("record")
	if said := p.desktop("replay", p.Download("lamp-com.rec"), "--headless"); !strings.Contains(said, "matches the recording") {
		t.Errorf("the desktop's replay said %q", said)
	}

	p.desktop("run", "bricks", "--headless", "--for", "30s", "--keys", "500ms:space,1s:+left", "--record", "desktop.rec")
	recording := p.read(filepath.Join(p.dir, "desktop.rec"))
	p.serve("desktop.rec", recording)
	p.visit("?replay=desktop.rec&headless")
	p.WaitForText("matches the recording")
	p.give(p.file("--help.rec", recording))
	p.WaitFor(`document.title.startsWith("bricks")`)
}

// recordLamp makes a recording of ten minutes, with a key after five and after nine.
func (p *page) recordLamp() (path string) {
	p.file("LAMP.COM", p.lamp)
	p.desktop("run", "LAMP.COM", "--headless", "--for", "10m", "--keys", "5m:a,9m:a", "--record", "lamp.rec")
	return filepath.Join(p.dir, "lamp.rec")
}

func replayTakenOver(_ *testing.T, p *page) {
	p.serve("lamp.rec", p.read(p.recordLamp()))
	p.visit("?replay=lamp.rec&from=6m")
	p.shows(green)
	p.isAt("?replay=lamp.rec&from=6m")
	p.act("resume")
	p.shows(cyan)
	p.isAt("?replay=lamp.rec&resume")
	p.WaitFor(`document.body.classList.contains("played")`) // so a phone has its keys
	p.Tap("a")
	p.shows(red)
}

func recordingWaitsForGame(_ *testing.T, p *page) {
	recording := p.recordLamp()
	p.visit("")
	p.give(recording)
	p.WaitForText(`"LAMP.COM": open that too`)
	p.give(p.file("OTHER.COM", []byte{0xEB, 0xFE}))
	p.WaitFor(`document.title.startsWith("OTHER.COM") && document.querySelector("[name=record]")`)
	p.give(recording)
	p.WaitForText(`"LAMP.COM": open that too`)
	p.give(filepath.Join(p.dir, "LAMP.COM"))
	p.WaitFor(`document.title.startsWith("LAMP.COM") && document.querySelector("[name=resume]")`)
}

func leavingAsks(t *testing.T, p *page) {
	for _, tt := range []struct {
		name, query string
		do          func()
		asks        bool
	}{
		{"the menu", "", func() { p.Tap("ArrowDown") }, false},
		{"a title screen", "?run=bricks", func() {}, false},
		{"a match", "?run=bricks", func() { p.Tap("Space") }, true},
		{"a DOS program", "?run=LAMP.COM", func() {}, true},
		{"a GIF", "?lesson=2", func() { p.act("toggle_gif") }, true},
	} {
		p.visit(tt.query)
		tt.do()
		p.act("toggle_crt") // a browser asks only after a click; and once this shows, so has the rest
		p.WaitFor(`location.search.includes("crt")`)
		before := p.chromium.Prompts.Load()
		p.Navigate("about:blank")
		if asked := p.chromium.Prompts.Load() > before; asked != tt.asks {
			t.Errorf("leaving %s asks: %v", tt.name, asked)
		}
	}
}

func shippedGame(t *testing.T, p *page) {
	site := t.TempDir()
	p.desktop("ship", "web", outside.Module(t, "lamp", os.DirFS("testdata/lamp")))
	archive, err := zip.OpenReader(filepath.Join(p.dir, "lamp-web.zip"))
	must(t, err)
	defer func() { _ = archive.Close() }()
	must(t, os.CopyFS(site, archive))
	if licences := p.read(filepath.Join(site, licencesName)); !strings.Contains(string(licences), module+" v0.0.0: LICENSE") {
		t.Errorf("retro's licence is not among %.300q", licences)
	}
	p.url = browsers.Serve(t, os.DirFS(site))

	p.chromium.Prepare(`{ const start = AudioBufferSourceNode.prototype.start; AudioBufferSourceNode.prototype.start = function (at) { window.heard = true; start.call(this, at); } }`)
	p.visit("?jam=7&from_page=/jam/retro")
	p.WaitFor(`document.body.dataset.state === "ready" && document.title === "<i>Lamp</i>" && document.querySelector("h1").innerText === document.title`)
	p.Click("#play")
	p.WaitForText("<i>Lamp</i> - 18.2")
	p.shows(blue)
	p.Click("#screen")
	p.shows(green)
	p.Tap("Space")
	p.shows(cyan)
	p.WaitFor("window.heard")
	p.Run(`navigator.getGamepads = () => [{ axes: [0, 0], buttons: [{ pressed: true }] }]; dispatchEvent(new Event("gamepadconnected"))`)
	p.shows(red)
	p.WaitFor(`(await %s).some(({ name, bytes }) => /[0-9a-f]\.json$/.test(name) && new TextDecoder().decode(bytes).includes('"BA=="'))`, stored) // a byte of 4

	p.chromium.Phone(390, 760)
	p.visit("")
	p.chromium.Touch("#play")()
	p.shows(red)
	if size := browsers.Eval[[]int](p.Tab, `(({width, clientWidth}) => [width, clientWidth])(document.querySelector("canvas"))`); !slices.Equal(size, []int{780, 390}) {
		t.Errorf("the canvas has %d pixels across its %d points, want 780 and 390", size[0], size[1])
	}
	p.chromium.Touch(`[data-code="Space"]`)()
	p.shows(magenta)
	p.chromium.Touch(`[data-code="Escape"]`)()
	p.WaitForText("Play again")
	p.chromium.Touch("#again")()
	p.shows(magenta)

	must(t, os.WriteFile(filepath.Join(site, "empty.html"), p.served["empty.html"].Data, 0o600))
	p.url = browsers.Serve(t, os.DirFS(site))
	p.putFirstStorage()
	p.visit("")
	p.chromium.Touch("#play")()
	p.shows(cyan)

	// That storage has other games' saves too.
	p.openSaves()
	p.WaitFor(`[...document.querySelectorAll("#saves .head b")].map((name) => name.textContent) == "<i>Lamp</i>"`)
	p.Click(`#saves [name="export"]`)
	p.savesSay("is in your downloads")
	exported := p.Download(browsers.Eval[string](p.Tab, `document.querySelector("#saves-news").textContent.split(" ")[0]`))
	p.Click(`#saves [name="forget"]`)
	p.savesSay("is forgotten")
	p.WaitFor(`!document.querySelector("#saves section")`)
	p.Choose("#saves-file", exported)
	p.savesSay("has the saves from")
	p.visit("")
	p.chromium.Touch("#play")()
	p.shows(cyan)
}
