//go:build !race

package ship

import (
	"testing"
	"time"

	"github.com/retro/retro/internal/testkit/browsers"
)

func barAndKeyboard(_ *testing.T, p *page) {
	// The run ends after two seconds of its own time, which the bar holds back.
	p.visit("?run=bricks&for=2s&speed=0.0625")
	p.Tap("Tab")
	p.hasFocus("#home")
	p.Run(`for (let i = 0; i < 8; i++) document.body.dispatchEvent(new KeyboardEvent("keydown", { code: "F8", bubbles: true }))`)
	p.isAt("?run=bricks&for=2s&speed=16")
	time.Sleep(time.Second)
	p.isAt("?run=bricks&for=2s&speed=16")
	p.Tap("Escape")
	p.isAt("")

	p.visit("?run=bricks")
	p.Click("#more")
	p.Click("#menus summary")
	p.Tap("ArrowDown", "ArrowDown", "ArrowUp")
	p.hasFocus(`[name="pause"]`)
	p.Tap("ArrowRight", "ArrowDown")
	p.hasFocus(`[name="show_timer"]`)
	p.Tap("Enter")
	p.isAt("?run=bricks&show-timer")
	const closed = `document.activeElement.id === "screen" && !document.querySelector("details[open], .unfolded")`
	p.WaitFor(closed)
	p.act("quieter") // which a key would repeat
	p.WaitFor(closed)

	letGo := p.Hold(p.reveal("rewind"))
	p.WaitForText("- rewinding")
	letGo()
	p.WaitFor(closed + ` && !/rewinding|seeking/.test(document.title)`)

	// A DOS program is given Tab.
	p.visit("?run=LAMP.COM")
	p.Tap("Tab")
	p.shows(green)
	p.Key("ShiftLeft", true)
	p.Tap("Tab")
	p.Key("ShiftLeft", false)
	p.hasFocus("summary")
}

func formAndKeyboard(_ *testing.T, p *page) {
	p.visit("")
	p.enter("divisor")
	p.Type("1193")
	p.Tap("Escape")
	p.hasFocus("#screen")
	p.enter("machine")
	p.Tap("ArrowDown", "Escape")
	p.enter("open")
	p.Tap("ArrowDown", "ArrowDown", "Tab", "Escape")
	p.setNext("machine") // which would follow anything that the others had done
	p.isAt("?machine=xt")
	p.enter("open")
	p.Tap("ArrowDown", "ArrowDown", "ArrowUp", "Enter")
	p.isAt("?run=bricks&machine=xt")
	p.hasFocus("#screen")
}

func pageOfText(_ *testing.T, p *page) {
	p.visit("?compare=speed&headless&for=1s")
	p.hasFocus("#cover")
	p.Tap("Space")
	p.WaitFor(`cover.scrollTop > 0 && document.body.dataset.state === "ended"`)
	p.visit("?trace=letter&svg=run.bat")
	p.WaitForText("IRQ 0")
	p.Download("run.bat.dat")
}

func onAPhone(t *testing.T, p *page) {
	for _, size := range [][2]int64{{390, 760}, {320, 568}, {760, 360}, {568, 320}} {
		p.chromium.Phone(size[0], size[1])
		p.visit("?run=bricks")
		unhidden := func() {
			t.Helper()
			over := browsers.Eval[[]string](p.Tab, `[...document.querySelectorAll("#cross, #keys, #tools, #bar button")].filter((item) => {
				const [a, b] = [item, document.querySelector("canvas")].map((each) => each.getBoundingClientRect());
				const hides = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
				return a.width && (hides || a.left < 0 || a.right > innerWidth || a.bottom > innerHeight);
			}).map((item) => item.id || item.textContent)`)
			if len(over) > 0 {
				t.Errorf("at %v, %q are over the picture or off the screen", size, over)
			}
		}
		p.WaitFor(`cross.offsetWidth`)
		p.chromium.Touch(`#transport [title="Advance one tick"]`)()
		p.WaitForText("- paused")
		unhidden()
		lift := p.chromium.Touch(`#transport [title^="Rewind"]`)
		p.WaitForText("- rewinding")
		unhidden()
		lift()
		p.WaitFor(`!/rewinding|seeking/.test(document.title)`)
	}
}

func inAFrame(_ *testing.T, p *page) {
	p.serve("frame.html", []byte(`<link rel="icon" href="icon.png"><body style="margin: 0"><iframe src="./?run=LAMP.COM" style="border: 0; width: 640px; height: 520px"></iframe>`))
	p.Navigate(p.url + "frame.html")
	p.shows(blue)
	p.Click("iframe")
	p.Tap("a")
	p.shows(green)
}

func refusingBrowser(_ *testing.T, p *page) {
	p.chromium.Prepare(`Object.defineProperty(window, "indexedDB", { get() { throw new DOMException("no", "SecurityError"); } })`)
	p.visit("?run=LAMP.COM")
	p.WaitForText("This browser refuses storage")
	p.Tap("a")
	p.shows(green)
	p.Click("#home")
	p.WaitFor(`document.querySelector("#field-open")`)
	p.Run("history.back()")
	p.shows(green)
	p.chromium.Prepare(`HTMLCanvasElement.prototype.getContext = () => null; delete window.WebAssembly`)
	p.visit("")
	p.WaitForText("This browser has no WebAssembly and no WebGL 2")
}
