//go:build !race

// What these test runs in other processes, so the race detector would only repeat them.

package ship

import (
	"fmt"
	"image/color"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/browsers"
	"github.com/retro/retro/internal/testkit/nasm"
)

// A trial is something that a user does with the site. Each starts with empty storage.
type trial struct {
	name string
	try  func(*testing.T, *page)
}

var (
	// inBoth are tried in Chromium and in Firefox.
	inBoth = []trial{
		{"a link, and a changed divisor", linkAndDivisor},
		{"Back and Menu keep the settings", backAndMenu},
		{"Back from a link", backFromALink},
		{"a link waits for its file", linkWaitsForFile},
		{"the bar and the keyboard", barAndKeyboard},
		{"the form and the keyboard", formAndKeyboard},
		{"a page of text", pageOfText},
		{"recordings cross between the hosts", recordingsCross},
		{"a race and its report", raceAndReport},
		{"saved again after a reload", savedAgainAfterReload},
		{"two tabs", twoTabs},
		{"tabs take turns", tabsTakeTurns},
		{"Saves on the bar", savesOnTheBar},
		{"the first site's storage", firstStorageOpens},
	}

	inChromium = []trial{
		{"every control survives a round trip", roundTrips},
		{"bad links", badLinks},
		{"auto chooses a machine, and a link keeps it", chosenMachine},
		{"Back in the lesson", backInLesson},
		{"Back asks in a DOS program", backAsks},
		{"a ZIP of several programs", severalPrograms},
		{"a js-dos bundle", jsdosBundle},
		{"folders", folders},
		{"a replay seeks, and is taken over", replayTakenOver},
		{"a recording waits for its game", recordingWaitsForGame},
		{"leaving asks first", leavingAsks},
		{"a score outlasts Back", scoreOutlastsBack},
		{"storage that is full", fullStorage},
		{"on a phone", onAPhone},
		{"the lesson and a race, on a phone", learningOnAPhone},
		{"in a frame", inAFrame},
		{"a shipped game", shippedGame},
		{"a browser that refuses", refusingBrowser}, // last, since it spoils the tab
	}
)

func TestInABrowser(t *testing.T) {
	testkit.OnlyLong(t)
	w := buildWorld(t)
	t.Run("Chromium", func(t *testing.T) {
		c := browsers.StartChromium(t)
		p := &page{Tab: c.Tab, chromium: c, world: w}
		p.tryEach(t, inBoth)
		p.tryEach(t, inChromium)
		if c.Requests.Load() == 0 {
			t.Error("no request was seen, so none was checked")
		}
	})
	t.Run("Firefox", func(t *testing.T) {
		p := &page{Tab: browsers.StartFirefox(t), world: w}
		p.tryEach(t, inBoth)
	})
}

// The VGA's colours 1 to 5, through which testdata/lamp.asm goes.
var (
	blue, green, cyan = color.RGBA{0, 0, 170, 255}, color.RGBA{0, 170, 0, 255}, color.RGBA{0, 170, 170, 255}
	red, magenta      = color.RGBA{170, 0, 0, 255}, color.RGBA{170, 0, 170, 255}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A world is the site, and a desktop's retro that is far from its source.
type world struct {
	site  fstest.MapFS
	retro string
	lamp  []byte
}

func buildWorld(t *testing.T) *world {
	w := &world{retro: filepath.Join(t.TempDir(), "retro.exe"), lamp: nasm.File(t, "testdata/lamp.asm")}
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", w.retro, "../../../cmd/retro").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	game, err := Find(t.Context(), "../../../cmd/retro", os.Stderr)
	must(t, err)
	w.site, err = game.Site(t.Context())
	must(t, err)
	if size := len(w.site["main.wasm.gz"].Data); size > 6e6 {
		t.Errorf("the download is %d bytes", size)
	}
	return w
}

// A page is a tab on the site.
type page struct {
	*browsers.Tab
	*world
	chromium browsers.Chromium // if it is one

	url    string
	served fstest.MapFS // the site, to which a trial may add
	dir    string       // the user's files, and the desktop's home
}

func (p *page) tryEach(t *testing.T, trials []trial) {
	for _, each := range trials {
		t.Run(each.name, func(t *testing.T) {
			p.T, p.served, p.dir = t, maps.Clone(p.site), t.TempDir()
			p.serve("LAMP.COM", p.lamp)
			p.serve("empty.html", []byte(`<link rel="icon" href="icon.png">`))
			p.url = browsers.Serve(t, p.served)
			defer p.Navigate("about:blank") // which leaves the next trial the CPU
			each.try(t, p)
		})
	}
}

func (p *page) serve(name string, data []byte) { p.served[name] = &fstest.MapFile{Data: data} }

// file writes one of the user's, and returns its path.
func (p *page) file(name string, data []byte) string {
	p.T.Helper()
	path := filepath.Join(p.dir, name)
	must(p.T, os.MkdirAll(filepath.Dir(path), 0o700))
	must(p.T, os.WriteFile(path, data, 0o600))
	return path
}

func (p *page) read(path string) []byte {
	p.T.Helper()
	data, err := os.ReadFile(path)
	must(p.T, err)
	return data
}

// desktop runs retro among the user's files.
func (p *page) desktop(args ...string) string {
	p.T.Helper()
	cmd := exec.Command(p.retro, args...)
	cmd.Dir, cmd.Env = p.dir, append(cmd.Environ(), "XDG_CONFIG_HOME="+filepath.Join(p.dir, ".config"))
	out, err := cmd.CombinedOutput()
	if err != nil {
		p.T.Fatalf("retro %q: %v\n%s", args, err, out)
	}
	return string(out)
}

// visit opens the site at a query.
func (p *page) visit(query string) {
	p.T.Helper()
	p.Open(p.url + query)
}

// give opens files, as "Open a file" does.
func (p *page) give(paths ...string) {
	p.T.Helper()
	p.Choose("#file", paths...)
}

func (p *page) shows(want color.RGBA) {
	p.T.Helper()
	p.Until(fmt.Sprint("the colour ", want), func() bool {
		picture := p.Picture()
		return color.RGBAModel.Convert(picture.At(picture.Bounds().Dx()/2, picture.Bounds().Dy()/3)) == want
	})
}

// reveal opens the control bar at an item, and returns its selector.
func (p *page) reveal(name string) string {
	p.T.Helper()
	item := fmt.Sprintf(`#menus button[name=%q]`, name)
	p.WaitFor("document.querySelector(%q)", item) // so the bar is this scene's, and will not be made afresh
	p.Click("#more")
	p.Click(fmt.Sprintf(`details:has([name=%q]) summary`, name))
	return item
}

// act clicks an item of the control bar.
func (p *page) act(name string) {
	p.T.Helper()
	p.Click(p.reveal(name))
}

func (p *page) link() string { return browsers.Eval[string](p.Tab, "location.search") }

// isAt waits until the address is a query, and its program is running.
func (p *page) isAt(query string) {
	p.T.Helper()
	p.WaitFor(`location.search === %q && document.body.dataset.state === "running"`, query)
}

func (p *page) hasFocus(selector string) {
	p.T.Helper()
	p.WaitFor("document.activeElement.matches(%q)", selector)
}

// enter gives a field the keyboard.
func (p *page) enter(field string) {
	p.T.Helper()
	p.WaitFor(`document.querySelector("#field-%s")`, field)
	p.Click("#more")
	p.Run(`const field = document.querySelector("#field-%s"); field.focus(); field.select?.()`, field)
}

func (p *page) setDivisor(text string) {
	p.T.Helper()
	p.enter("divisor")
	p.Type(text)
	p.Tap("Enter")
}

// setNext moves a list on to its next choice.
func (p *page) setNext(field string) {
	p.T.Helper()
	p.enter(field)
	p.Tap("ArrowDown", "Enter")
}
