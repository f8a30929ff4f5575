//go:build cgo && linux

package play_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/retro/retro/internal/cli"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config/action"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/xvfb"
)

// TestMain lets the test binary stand in for retro, with the race detector if it has that.
func TestMain(m *testing.M) {
	if os.Getenv("BE_RETRO") != "" {
		os.Exit(cli.Main(os.Args[1:]))
	}
	os.Exit(m.Run())
}

// A desk is a screen and a working folder.
type desk struct {
	*testing.T
	screen *xvfb.Screen
	dir    string
}

func newDesk(t *testing.T) desk { return desk{t, xvfb.Start(t, 800, 600), t.TempDir()} }

func (d desk) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d desk) command(line string) *exec.Cmd {
	self, err := os.Executable()
	d.check(err)
	cmd := exec.Command(self, strings.Fields(line)...)
	cmd.Dir, cmd.Env = d.dir, []string{"BE_RETRO=1", "RETRO_TIMING_LOG=timing.json"}
	return cmd
}

func (d desk) open(line string) *xvfb.App { return d.screen.Run(d.command(line)) }

func (d desk) write(name, text string) {
	d.check(os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o600))
}

func (d desk) read(name string) *bytes.Reader {
	data, err := os.ReadFile(filepath.Join(d.dir, name))
	d.check(err)
	return bytes.NewReader(data)
}

// summary waits for a clean exit, and returns what --json printed.
func (d desk) summary(app *xvfb.App) run.Summary {
	d.Helper()
	if status := app.Wait(); status != 0 {
		d.Fatalf("exit status %d", status)
	}
	return d.parse([]byte(app.Stdout()), nil)
}

func (d desk) parse(text []byte, err error) (s run.Summary) {
	d.Helper()
	d.check(err)
	d.check(json.Unmarshal(text, &s))
	return s
}

// letterAt returns the leftmost column of a 640x480 window with the letter's yellow in it, or -1.
func letterAt(img *image.RGBA) int {
	for x := range img.Rect.Dx() {
		if img.RGBAAt(x, 238) == (color.RGBA{255, 255, 85, 255}) {
			return x
		}
	}
	return -1
}

// watchLetter waits until the letter has been seen in so many places.
func watchLetter(app *xvfb.App, places int) {
	last := -1
	app.AwaitPicture("the letter to move", func(img *image.RGBA) bool {
		if x := letterAt(img); x != last && x >= 0 {
			last, places = x, places-1
		}
		return places <= 0
	})
}

// showsAlert looks for the red dot of an alert or a banner.
func showsAlert(img *image.RGBA) bool { return bytes.Contains(img.Pix, []byte{255, 112, 112, 255}) }

func TestConfigEditChangesTheSpeed(t *testing.T) {
	d := newDesk(t)
	d.write("retro.toml", "[timer]\ndivisor = 65536\n")
	app := d.open("run letter --json")
	app.AwaitTitle("18.21 Hz")
	d.write("retro.toml", "[timer]\ndivisor = 19886\n")
	app.AwaitTitle("60.00 Hz")
	watchLetter(app, 20)

	d.write("retro.toml", "[timer]\ndivisor = 70000\n")
	app.AwaitPicture("the reason", showsAlert)
	if title := app.Title(); !strings.Contains(title, "19886") || !strings.Contains(app.Stderr(), "retro.toml:2") {
		t.Errorf("after a bad edit the title is %q and the messages are %q", title, app.Stderr())
	}
	d.write("retro.toml", "[timer]\ndivisor = 19886\n[machine]\nmodel = 'xt'\n")
	app.AwaitTitle("xt")
	app.Keys("Escape")
	// Each of 18 frames or more at 60 Hz put the game 38 ms ahead.
	if s := d.summary(app); s.Divisor != 19886 || (*s.Speed-1)*s.Seconds < 0.6 || math.Abs(s.BIOSClockError) > 0.11 {
		t.Errorf("divisor %d, speed %v over %v s, BIOS error %v s", s.Divisor, *s.Speed, s.Seconds, s.BIOSClockError)
	}
}

func TestRecordingReplaysToTheSameScreen(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	app := d.open("run letter --json --record run.rec")
	watchLetter(app, 2)
	app.Keys("space", "F9")
	app.AwaitTitle("paused")
	app.Keys("F10", "F4", "F9")
	app.AwaitTitle("30.00 Hz")
	watchLetter(app, 3)
	app.Keys("shift+F5", "F6", "F8", "space")
	app.AwaitTitle("386, double-tick")
	watchLetter(app, 3)
	app.Close()
	live := d.summary(app)

	headless := d.parse(d.command("replay run.rec --headless --json").Output())
	windowed := d.summary(d.screen.Launch(d.command("replay run.rec --json")))
	for _, again := range []run.Summary{headless, windowed} {
		if again.ScreenSHA256 != live.ScreenSHA256 || again.Ticks != live.Ticks || again.Seconds != live.Seconds {
			t.Errorf("the replay ended as %+v, and the run as %+v", again, live)
		}
	}
}

func TestKeysReachTheUsersMachinesAndMoveTheClock(t *testing.T) {
	testkit.OnlyLong(t)
	d := newDesk(t)
	d.write("retro.toml", "[machines.turbo]\nbase = \"xt\"\nmhz = 10\n")
	app := d.open("run letter --machine xt --record run.rec")
	app.AwaitTitle("- xt, tick")
	app.Keys("F5", "shift+F4", "shift+F4", "shift+F3", "shift+F3", "shift+F3", "F9")
	app.AwaitTitle("turbo, tick - paused")
	app.Close()
	app.Wait()
	text, _ := io.ReadAll(d.read("run.rec"))
	clocks := regexp.MustCompile(`"turbo","hz":(\d+)`).FindAllStringSubmatch(string(text), -1)
	var got []string
	for _, match := range clocks {
		got = append(got, match[1])
	}
	if want := "10000000 11000000 12100000 11000000 10000000 9090000"; strings.Join(got, " ") != want {
		t.Errorf("the clock went through %s, want %s", got, want)
	}
}

func TestAdvanceOneTick(t *testing.T) {
	testkit.OnlyLong(t)
	d := newDesk(t)
	app := d.open("run letter --json")
	watchLetter(app, 2)
	app.Keys("F10", "F10")
	app.AwaitTitle("paused")
	app.Close()
	s := d.summary(app)
	if ticks := s.Seconds * 105e6 / 88 / 65536; math.Abs(ticks-float64(s.Ticks)) > 1e-3 {
		t.Errorf("stopped after %v ticks, with %d counted", ticks, s.Ticks)
	}
}

func TestDivisorKeysStartFromTheOneThatTheGameSet(t *testing.T) {
	testkit.OnlyLong(t)
	d := newDesk(t)
	app := d.open("run raster --json --machine xt") // which doubles its own 152
	app.AwaitTitle("divisor 304")
	app.Keys("F3")
	app.AwaitTitle("divisor 1193")
	app.Close()
	d.summary(app)
}

func TestForEndsTheRunExactly(t *testing.T) {
	testkit.OnlyLong(t)
	t.Parallel()
	d := newDesk(t)
	s := d.summary(d.screen.Launch(d.command("run letter --json --for 3s")))
	var log struct {
		Ticks int64    `json:"ticks"`
		P99   *float64 `json:"late_ms_p99"`
	}
	d.check(json.NewDecoder(d.read("timing.json")).Decode(&log))
	if s.Seconds != 3 || s.Ticks != 54 || log.Ticks != 54 || log.P99 == nil {
		t.Errorf("%v s and %d ticks, with %+v in the timing log; want 3 s and 54", s.Seconds, s.Ticks, log)
	}
}

func TestEndingFinishesEveryFile(t *testing.T) {
	for name, tt := range testkit.Named(map[string]struct {
		end    func(*xvfb.App)
		status int
		says   string
	}{
		"Ctrl+C":    {(*xvfb.App).Interrupt, 0, ""},
		"close":     {(*xvfb.App).Close, 0, ""},
		"hang-up":   {func(a *xvfb.App) { a.Signal(syscall.SIGHUP) }, 129, ""},
		"kill":      {func(a *xvfb.App) { a.Signal(syscall.SIGTERM) }, 143, ""},
		"no server": {(*xvfb.App).Vanish, 1, "the display has gone"},
		"destroyed": {(*xvfb.App).Destroy, 1, "so the run has ended"},
		"destroyed while paused": {func(a *xvfb.App) {
			a.Keys("F9")
			a.AwaitTitle("paused")
			a.Destroy()
		}, 1, "so the run has ended"},
	}, "close", "no server") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			app := d.open("run letter --json --screenshot a.png --gif a.gif --wav a.wav --record a.rec")
			watchLetter(app, 4)
			tt.end(app)
			if status := app.Wait(); status != tt.status || !strings.Contains(app.Stderr(), tt.says) {
				t.Errorf("exit status %d, after %q", status, app.Stderr())
			}
			s := d.parse([]byte(app.Stdout()), nil)
			_, err := png.Decode(d.read("a.png"))
			d.check(err)
			film, err := gif.DecodeAll(d.read("a.gif"))
			d.check(err)
			if samples := float64(d.read("a.wav").Len()-44) / 2; len(film.Image) < 3 || math.Abs(samples-48000*s.Seconds) > 1 {
				t.Errorf("%v s gave %d frames and %v samples", s.Seconds, len(film.Image), samples)
			}
			if out, err := d.command("replay a.rec --headless").CombinedOutput(); err != nil || bytes.Contains(out, []byte("cut")) {
				t.Errorf("the replay gave %q, %v", out, err)
			}
		})
	}
}

func TestStarvedGameSaysSoAndCloses(t *testing.T) {
	testkit.OnlyLong(t)
	d := newDesk(t)
	app := d.open("run letter --json --machine xt --divisor 2")
	app.AwaitPicture("the warning", showsAlert)
	app.Close()
	if s := d.summary(app); s.Warning == nil {
		t.Error("the summary has no warning")
	}
}

func TestMenuStartsAGameAndReturns(t *testing.T) {
	d := newDesk(t)
	app := d.open("--scale 2")
	isMenu := func() bool { return app.Title() == "retro" }
	app.AwaitPicture("the menu", func(img *image.RGBA) bool { return img.RGBAAt(2, 2) == color.RGBA{13, 16, 23, 255} })
	app.Keys("l", "Return")
	app.AwaitTitle("letter")
	watchLetter(app, 2)
	app.Keys("Escape")
	xvfb.Await(t, "the menu", isMenu)

	d.write("retro.toml", "[timer]\nhz = 100\n")
	xvfb.Await(t, "the edit", func() bool { return strings.Contains(app.Stderr(), "retro.toml") })
	app.Do("mousemove", "--window", app.ID, "400", "200", "click", "1") // on the preview
	app.AwaitTitle("letter - 100.00 Hz")
	app.Keys("shift+F10")
	xvfb.Await(t, "the menu", isMenu)
	app.Keys("Escape")
	if status := app.Wait(); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func TestDOSProgramGetsPlainKeysAndKeepsItsLastScreen(t *testing.T) {
	d := newDesk(t)
	d.write("KEY.COM", string([]byte{
		0xB8, 0x13, 0x00, 0xCD, 0x10, // mode 13h
		0xB8, 0x00, 0xA0, 0x8E, 0xC0, 0x31, 0xFF, // ES:DI = A000:0
		0xB9, 0x00, 0xFA, 0xB0, 0x04, 0xF3, 0xAA, // fill it with red
		0xB4, 0x00, 0xCD, 0x16, // wait for a key
		0x88, 0xE0, 0xB4, 0x4C, 0xCD, 0x21, // exit with its scancode
	}))
	isRed := func(img *image.RGBA) bool { return img.RGBAAt(320, 200) == color.RGBA{170, 0, 0, 255} }
	app := d.open("run KEY.COM --json")
	app.AwaitPicture("the program", isRed)
	app.Keys("ctrl+F4")
	app.AwaitTitle("30.00 Hz")
	app.Keys("F4")
	app.AwaitTitle("ended")
	app.AwaitPicture("the last screen over a bar", func(img *image.RGBA) bool { return isRed(img) && img.RGBAAt(320, 478).R < 100 })
	app.Keys("Return")
	if s := d.summary(app); s.Divisor != 39773 || s.ExitCode == nil || *s.ExitCode != 0x3E {
		t.Errorf("divisor %d and %+v, want 39773 and the scancode of F4", s.Divisor, s.DOSSummary)
	}
}

func TestLostDisplayKeepsTheRacesScreenshot(t *testing.T) {
	testkit.OnlyLong(t)
	d := newDesk(t)
	app := d.open("compare --scale 1 --screenshot a.png")
	app.AwaitPicture("the race", func(img *image.RGBA) bool { return img.RGBAAt(2, 238).B > 0 })
	app.Vanish()
	app.Wait()
	_, err := png.Decode(d.read("a.png"))
	d.check(err)
}

func TestLostDisplayKeepsASaveThatIsStillOpen(t *testing.T) {
	d := newDesk(t)
	d.write("SAVE.COM", string([]byte{
		0xB4, 0x3C, 0x31, 0xC9, 0xBA, 0x16, 0x01, 0xCD, 0x21, // create the file S
		0x93, 0xB4, 0x40, 0x41, 0xCD, 0x21, // write its name to it
		0xB0, 0x80, 0xE6, 0x40, 0xF4, 0xEB, 0xF9, // change the divisor, and never end
		'S', 0,
	}))
	app := d.open("run SAVE.COM --save-dir saves")
	app.AwaitTitle("divisor 32896")
	app.Vanish()
	if app.Wait(); d.read("saves/S").Len() != 1 {
		t.Error("the save is empty")
	}
}

// echo prints each character that is typed, until Esc.
var echo = string([]byte{
	0xB4, 0x01, 0xCD, 0x21, // read and echo a character
	0x3C, 0x1B, 0x75, 0xF8, 0xC3,
})

func TestBarAndReboundKeysNeedNoFunctionKey(t *testing.T) {
	testkit.OnlyLong(t)
	d := newDesk(t)
	d.write("ECHO.COM", echo)
	d.write("retro.toml", "[keys]\nnext_machine = 'alt+m'\n")
	app := d.open("run ECHO.COM --json")
	app.Keys("Menu", "Right")
	for a := action.ShowTimer; a < action.FasterTick; a++ {
		app.Keys("Down")
	}
	app.Keys("Return")
	app.AwaitTitle("30.00 Hz")
	app.Keys("alt+m")
	app.AwaitTitle("pentium")
	d.write("retro.toml", "[keys]\nnext_machine = 'alt+n'\n")
	xvfb.Await(t, "the edit", func() bool { return strings.Contains(app.Stderr(), "next_machine alt+n") })
	app.Keys("alt+n")
	app.AwaitTitle("xt")
	app.Do("mousemove", "--window", app.ID, "20", "10", "sleep", "0.2", "mousemove", "--window", app.ID, "40", "40", "click", "1")
	app.AwaitTitle("paused")
	app.Close()
	if s := d.summary(app); s.Output != "" {
		t.Errorf("the program was sent %q", s.Output)
	}
}

func TestHostsLocksAndISOKeyReachTheProgramAndItsReplay(t *testing.T) {
	testkit.OnlyLong(t)
	d := newDesk(t)
	d.write("ECHO.COM", echo)
	d.screen.Do("key", "Num_Lock", "Caps_Lock")
	app := d.open("run ECHO.COM --json --record a.rec")
	const keypad1, a, iso = "87", "38", "94" // as X numbers their places
	app.Keys(keypad1, a, "Caps_Lock", a, iso, "Escape")
	app.AwaitTitle("ended")
	app.Close()
	live, again := d.summary(app), d.parse(d.command("replay a.rec --headless --json").Output())
	if !strings.HasPrefix(live.Output, `1Aa\`) || again.Output != live.Output {
		t.Errorf("the program read %q, and %q in the replay", live.Output, again.Output)
	}
}

func TestSteppingKeyIsTheProgramsUntilTheTimelineOpens(t *testing.T) {
	testkit.OnlyLong(t)
	d := newDesk(t)
	d.write("ECHO.COM", echo)
	app := d.open("run ECHO.COM --json")
	app.Keys("period", "ctrl+shift+F2", "period")
	app.AwaitTitle("paused")
	app.Keys("Pause", "Escape")
	app.AwaitTitle("ended")
	app.Close()
	if s := d.summary(app); strings.Count(s.Output, ".") != 1 {
		t.Errorf("the program was sent %q", s.Output)
	}
}

func TestResumeAndRewind(t *testing.T) {
	d := newDesk(t)
	d.parse(d.command("run letter --headless --json --for 10m --record long.rec").Output())
	app := d.open("replay long.rec --resume --json --record kept.rec")
	watchLetter(app, 3)
	app.Keys("F9")
	app.AwaitTitle("paused")
	app.Keys("F4")
	app.AwaitTitle("30.00 Hz")
	app.Keys("alt+BackSpace")
	app.AwaitTitle("18.21 Hz (divisor 65536) - 486, tick - paused")
	app.Close()
	live := d.summary(app)
	if again := d.parse(d.command("replay kept.rec --headless --json").Output()); live.Seconds < 590 || again.Seconds != live.Seconds || again.ScreenSHA256 != live.ScreenSHA256 {
		t.Errorf("the run ended at %v s, and its replay at %v s or with another screen", live.Seconds, again.Seconds)
	}
}
