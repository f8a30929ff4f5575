//go:build !race

package ship

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/retro/retro/internal/testkit/browsers"
	"github.com/retro/retro/internal/testkit/nasm"
)

func linkAndDivisor(_ *testing.T, p *page) {
	p.visit("?run=bricks&hz=60&machine=286&mute&utm_source=class")
	p.WaitForText("bricks - 60.00 Hz (divisor 19886) - 286")
	p.setDivisor("1")
	p.WaitFor(`said.textContent.startsWith("divisor 1 is out of range")`)
	p.setDivisor("100hz")
	p.isAt("?run=bricks&divisor=11932&machine=286&mute") // 1193182 / 100
	p.WaitFor(`line.hidden`)
	p.Click("#more")
	p.Click("#copy")
	p.WaitForText(p.url + "?run=bricks&divisor=11932&machine=286&mute")
	p.WaitFor(`["F5", "F11", "F12", "F2"].filter((code) => !document.body.dispatchEvent(new KeyboardEvent("keydown", {code, bubbles: true, cancelable: true}))) == "F2"`)
}

// moments are the controls that do something once, or belong to the browser. Every other is a setting.
var moments = strings.Fields(`pause rewind step_tick next_event previous_event stall restart next_page previous_page inspect right_speed undo_speed remember
	save_screenshot toggle_gif record report toggle_fullscreen list_keys end_run`)

// roundTrips takes the controls from the bar itself, so that a new one is tried too.
func roundTrips(t *testing.T, p *page) {
	tried := map[string]bool{}
	for _, scene := range []string{"?run=bricks&divisor=19886&machine=286", "?run=LAMP.COM&fps=25&keys=1s:a&for=1h&args=/x", "?compare=stall&pacing=tick,elapsed&machine=286", "?lesson=3", "?machine=286"} {
		p.visit(scene)
		survives := func(control string, use func()) {
			before := p.link()
			use()
			p.Until(control+" to change the address "+before, func() bool { return p.link() != before })
			const state = `JSON.stringify([location.search, document.title, ...[...document.querySelector("#bar form").elements].map((field) => field.value)])`
			// A game's title is up to 40 ms of its own time behind, which is long on a busy host.
			p.WaitFor(`!document.title.includes("Hz (divisor") || [...document.querySelector("#bar form").elements].every(({ value }) => value === "auto" || document.title.split(/[ ,()]+/).includes(value))`)
			p.WaitFor(`document.title.match(/([\d.]+) fps/)?.[1] == new URLSearchParams(location.search).get("fps")`)
			var want string
			p.Until("the page to settle", func() bool {
				earlier := want
				want = browsers.Eval[string](p.Tab, "new Promise((later) => setTimeout(later, 150)).then(() => %s)", state)
				return want == earlier
			})
			p.visit(p.link())
			p.WaitFor("%s === %q", state, want)
		}
		fields := browsers.Eval[[]string](p.Tab, `[...document.querySelector("#bar form").elements].map((field) => field.name)`)
		for _, field := range fields {
			if field == "divisor" {
				survives(field, func() { p.setDivisor("5000") })
			} else if field != "open" {
				survives(field, func() { p.setNext(field) })
			}
		}
		buttons := browsers.Eval[[]string](p.Tab, `[...document.querySelectorAll("#menus button")].map((button) => button.name)`)
		if len(fields) < 2 || len(buttons) < 2 {
			t.Errorf("%s has only %q and %q", scene, fields, buttons)
		}
		for _, name := range buttons {
			// Each kind of scene has its own way to change the machine. The rest are the same in all.
			if !slices.Contains(moments, name) && (!tried[name] || name == "faster_tick" || name == "next_machine") {
				tried[name] = true
				survives(name, func() { p.act(name) })
			}
		}
	}
}

func backAndMenu(_ *testing.T, p *page) {
	p.visit("")
	p.setDivisor("19886")
	p.isAt("?divisor=19886")
	p.Tap("Enter")
	p.isAt("?run=bricks&divisor=19886")
	p.act("toggle_mute")
	p.isAt("?run=bricks&divisor=19886&mute")
	p.Click("#home")
	p.WaitFor(`document.querySelector("#field-open")`)
	p.isAt("?divisor=19886&mute")
	p.Run("history.back()")
	p.WaitForText("bricks - 60.00 Hz")
	p.act("toggle_mute")
	p.isAt("?run=bricks&divisor=19886")
	p.Run("history.back()")
	p.WaitFor(`document.querySelector("#field-open") && document.querySelector("#field-divisor").value === "19886"`)
	p.isAt("?divisor=19886")
	p.Tap("Enter")
	p.isAt("?run=bricks&divisor=19886")
	p.Run("history.back()")
	p.WaitFor(`document.querySelector("#field-open")`)
	p.isAt("?divisor=19886")
}

func backInLesson(_ *testing.T, p *page) {
	p.visit("?lesson=2")
	p.setDivisor("1193")
	p.isAt("?lesson=2&divisor=1193")
	p.act("next_lesson")
	p.isAt("?lesson=3")
	p.Run("history.back()")
	p.WaitFor(`caption.textContent.includes("(2 of") && document.title.includes("divisor 1193")`)
	p.Run("history.forward()")
	p.WaitFor(`caption.textContent.includes("(3 of")`)
}

func backFromALink(_ *testing.T, p *page) {
	p.visit("?run=bricks&mute")
	p.WaitForText("bricks - 18.2")
	p.visit(p.link()) // a reload adds no second menu
	p.Run("history.back()")
	p.isAt("?mute")
	p.Run("history.forward()")
	p.isAt("?run=bricks&mute")

	p.visit("?lesson=2&divisor=1193")
	p.WaitFor(`caption.textContent.includes("(2 of")`)
	p.Run("history.back()")
	p.WaitFor(`caption.textContent.includes("(1 of")`)
	p.Run("history.back()")
	p.WaitFor(`document.querySelector("#field-open")`)
	p.Run("history.go(2)")
	p.isAt("?lesson=2&divisor=1193")
}

// backAsks has a program that shows the next colour at each key, and saves nothing.
func backAsks(_ *testing.T, p *page) {
	p.serve("COUNT.COM", nasm.COM(p.T, "mov ax,13h\n int 10h\n mov ax,0A000h\n mov es,ax\n mov bl,1\n l: mov al,bl\n xor di,di\n mov cx,64000\n rep stosb\n mov ah,0\n int 16h\n inc bl\n jmp l"))
	p.visit("?run=COUNT.COM")
	p.shows(blue)
	for _, want := range []color.RGBA{green, cyan} {
		p.Run(`delete document.body.dataset.asked; window.confirm = () => { document.body.dataset.asked = "yes"; return false; }; history.back()`)
		p.WaitFor("document.body.dataset.asked")
		p.isAt("?run=COUNT.COM")
		p.Tap("a")
		p.shows(want)
	}
	p.Run(`window.confirm = () => true; history.back()`)
	p.WaitFor(`document.querySelector("#field-open")`)
	p.isAt("")
}

func badLinks(t *testing.T, p *page) {
	for query, want := range map[string]string{
		"?run=bricks&divisor=<b>x":                  `divisor "<b>x" is not a number`,
		"?run=bricks&volume=900":                    `"volume" in the link: volume 900 is out of range`,
		"?run=bricks&divsor=9":                      `the link has an unknown setting, "divsor"`,
		"?run=bricks&screenshot=/retro/scores.json": "a link cannot give a path that starts with /",
		"?run=<b>x.ZIP":                             "This site has no <b>x.ZIP",
		"?replay=LAMP.COM":                          `"Start again, and record"`,
	} {
		p.visit(query)
		if got := browsers.Eval[string](p.Tab, "words.textContent"); !strings.Contains(got, want) || strings.Contains(got, "--") {
			t.Errorf("%s gives %q, want %q and no flag", query, got, want)
		}
	}
	p.Tap("Enter")
	p.isAt("")
}

func chosenMachine(t *testing.T, p *page) {
	// After a key, a CGA game with a short delay loop.
	p.serve("CGA.COM", nasm.COM(t, "mov ah,0\n int 16h\n mov ax,4\n int 10h\n mov ax,0B800h\n mov es,ax\n l: inc word [es:0]\n mov cx,20000\n loop $\n mov ah,1\n int 16h\n jmp l"))
	p.visit("?run=CGA.COM&args=/retro")
	p.WaitFor(`document.querySelector("#field-machine")?.value === "auto"`)
	p.Run(`{ const post = Worker.prototype.postMessage; window.letters = 0; Worker.prototype.postMessage = function (m) { letters += m.kind === "letter" && m.bytes?.length > 0; post.call(this, m); } }`)
	p.Tap("a")
	p.WaitForText("times too fast, so it is now on the XT")
	p.WaitFor(`letters >= 2`) // a question for the second worker, and its answer
	p.isAt("?run=CGA.COM&args=%2Fretro")
	p.visit("?run=CGA.COM&fps=25&args=/retro")
	p.isAt("?run=CGA.COM&machine=xt&video=cga&sound=sb&fps=25&args=%2Fretro")
	p.Tap("a")
	p.act("inspect")
	p.WaitForText("CGA.COM - inspected")
	p.WaitFor(`caption.textContent.includes("Time of day") && !caption.textContent.includes(" --")`)

	p.visit("?run=timer30")
	p.WaitFor(`document.querySelector("#field-divisor")?.value === "39772"`)
	p.setDivisor("65536")
	p.WaitForText("timer30 - 18.21 Hz")
}

func raceAndReport(t *testing.T, p *page) {
	p.visit("?compare=stall&pacing=tick,elapsed&machine=286")
	p.WaitForText("retro compare - stall")
	p.Tap("l")
	p.WaitFor(`location.search.includes("load=")`)
	load := browsers.Eval[string](p.Tab, `new URLSearchParams(location.search).get("load")`)
	p.act("report")
	report := string(p.read(p.Download("stall.html")))
	for _, want := range []string{"<svg", "--machine 286", "--load " + load} {
		if !strings.Contains(report, want) {
			t.Errorf("the report has no %q: %.300q", want, report)
		}
	}
}
