// The race detector makes a game that draws every pixel thirty times slower, and the game has only one goroutine.
//go:build !race

package caverns

import (
	"encoding/json"
	"image"
	"image/color"
	goruntime "runtime"
	"testing"
	"time"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/runtime"
)

// A player sits at a machine that runs the game, and follows the routes on its keyboard.
type player struct {
	*runtime.Machine
	t      *testing.T
	game   *game
	routes [len(caves)][]buttons
	held   buttons
	scans  int64
}

func sitDown(t *testing.T, config runtime.Config) *player {
	p := &player{t: t}
	for i, c := range caves {
		p.routes[i] = c.route()
	}
	p.Machine = runtime.Must(runtime.NewMachine(config, func(pc *runtime.PC) error {
		p.game = &game{pc: pc}
		return p.game.play()
	}))
	t.Cleanup(p.Close)
	return p
}

func (p *player) run(d time.Duration) {
	if err := p.Run(d); err != nil {
		p.t.Fatal(err)
	}
}

func (p *player) tap(k runtime.Key, then time.Duration) {
	p.Press(k)
	p.Release(k)
	p.run(then)
}

// visit returns the cave that is being played, or nil.
func (p *player) visit() *visit {
	v, _ := p.game.scene.(*visit)
	return v
}

func (p *player) hold(b buttons) {
	for i, k := range [...]runtime.Key{runtime.KeyLeft, runtime.KeyRight, runtime.KeyUp} {
		if bit := buttons(1) << i; b&^p.held&bit != 0 {
			p.Press(k)
		} else if p.held&^b&bit != 0 {
			p.Release(k)
		}
	}
	p.held = b
}

// scan plays until the beam is next at the top of the screen. The keys change between two beats.
func (p *player) scan() {
	p.runTo(300)
	// A cave's first keys are held while the screen before it goes dark.
	switch s := p.game.scene.(type) {
	case *title:
		if s.wish == begin {
			p.hold(p.routes[0][0])
		} else if s.idle == 1 {
			p.tap(runtime.KeyEnter, 0)
		}
	case *visit:
		if s.outcome == 0 {
			p.hold(p.routes[s.number][s.hero.beat])
		} else if p.hold(p.routes[(s.number+1)%len(caves)][0]); s.since == tallyTime {
			p.tap(runtime.KeyEnter, 0)
		}
	}
	p.scans++
	p.runTo(0)
}

// runTo runs until the beam is on a line of this scan: one of 449, each of 800 dots at 25.175 MHz.
func (p *player) runTo(line int64) {
	p.run(time.Duration((449*p.scans+line)*800*1_000_000/25_175) - p.Stats().Time)
}

// memory is some pixels from every row of video memory.
type memory [runtime.Height][runtime.Width / 32]runtime.Color

func sampled(row, i int) image.Point { return image.Pt(32*i+row%32, row) }

func (p *player) memory() (m memory) {
	for y := range m {
		for i := range m[y] {
			m[y][i] = p.At(sampled(y, i))
		}
	}
	return m
}

// shownIn reports whether a picture is this memory in one palette. A tear gives some entry two colours.
func (m *memory) shownIn(picture *image.RGBA) bool {
	var colours [256]color.RGBA
	for y := range m {
		for i, entry := range m[y] {
			shown := picture.RGBAAt(sampled(y, i).X, y)
			if colours[entry].A != 0 && colours[entry] != shown {
				return false
			}
			colours[entry] = shown
		}
	}
	return true
}

// film plays a number of scans, or to the ending, and fails if a scan in play is torn or shows no new frame.
func (p *player) film(scans int64) {
	playing, torn, missed := 0, 0, 0
	for ended := false; !ended && p.scans < scans; _, ended = p.game.scene.(*ending) {
		// A frame is all in memory as its scan begins or, if the copy runs ahead of the beam, 6 ms on.
		frames, atTop := p.Stats().Frames, p.memory()
		p.run(6 * time.Millisecond)
		later := p.memory()
		p.scan()
		whole := atTop.shownIn(p.Picture()) || later.shownIn(p.Picture())
		if v := p.visit(); v != nil && v.hero.beat > 2 && v.outcome == 0 {
			playing, missed = playing+1, missed+arcade.Abs(p.Stats().Frames-frames-1)
			if !whole {
				torn++
			}
		}
	}
	p.t.Logf("%d scans of play: %d torn, %d with no new frame, %d frames late", playing, torn, missed, p.Stats().LateFrames)
	if playing < second || torn > 0 || missed > 0 || p.Stats().LateFrames > 0 {
		p.t.Fail()
	}
}

func TestTheWholeGameByKeyboard(t *testing.T) {
	p := sitDown(t, Config())
	if !testkit.Long() {
		p.film(15 * second) // the first cave's start
		return
	}
	p.film(200 * second)
	var saved records
	if err := json.Unmarshal(p.Saved(), &saved); err != nil {
		t.Fatal(err)
	}
	for i, best := range saved {
		if gems := newLevel(caves[i]).gems; best.Gems != gems {
			t.Errorf("%s: %d of %d gems", caves[i].name, best.Gems, gems)
		}
	}
}

func TestNoFrameIsLateForTheRetrace(t *testing.T) {
	config := Config()
	config.Pacing = "retrace"
	sitDown(t, config).film(10 * second)
}

func TestPlayAllocatesNothing(t *testing.T) {
	p := sitDown(t, Config())
	p.run(12 * time.Second) // into the demo
	var before, after goruntime.MemStats
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(1))
	goruntime.ReadMemStats(&before)
	p.run(25 * time.Second)
	const schedulers = 4 // Go makes a few of its own when goroutines hand over
	if goruntime.ReadMemStats(&after); after.Mallocs > before.Mallocs+schedulers || p.visit().restart == p.visit().entry {
		t.Errorf("%d allocations by the lantern at %v", after.Mallocs-before.Mallocs, p.visit().restart)
	}
}

func TestASlowMachineDropsFramesAndKeepsItsSpeed(t *testing.T) {
	for _, machine := range []string{"xt", "286", "386"} {
		config := Config()
		config.Machine = machine
		p := sitDown(t, config)
		p.run(3 * time.Second)
		p.tap(runtime.KeySpace, 9*time.Second)
		beats, frames := p.visit().hero.beat, p.Stats().Frames
		p.run(20 * time.Second)
		beats, frames = p.visit().hero.beat-beats, p.Stats().Frames-frames
		t.Logf("%s: %.1f frames a second", machine, float64(frames)/20)
		// Each end of the count can fall anywhere in a frame.
		if want := int(20 * time.Second / beat); arcade.Abs(beats-want) > want/frames+2 || frames > want/2 {
			t.Errorf("%s: %d beats in %d frames, want %d beats", machine, beats, frames, want)
		}
	}
}

func TestTitleDemoPauseFallAndQuit(t *testing.T) {
	p := sitDown(t, Config())
	p.run(time.Second)
	p.tap(runtime.KeyLeft, 12*time.Second)
	if v := p.visit(); v == nil || v.route == nil || v.number != len(caves)-1 {
		t.Fatal("left alone, the title does not show the chosen cave's demo")
	}
	p.tap(runtime.KeySpace, time.Second)
	v := p.visit()
	p.tap(runtime.KeyP, time.Second/10)
	beats := v.result.Beats
	if p.tap(runtime.KeyRight, time.Second); v.route != nil || v.result.Beats != beats || v.hero.at != v.entry {
		t.Error("Space did not start the game, or P did not pause it")
	}
	p.tap(runtime.KeyP, 0)
	p.hold(right)
	p.run(1300 * time.Millisecond)
	p.hold(0)
	if p.run(time.Second); v.falls != 1 || v.hero.at != v.entry || v.outcome != 0 {
		t.Errorf("after running into the lava: %d falls, and the hero is at %v", v.falls, v.hero.at)
	}
	p.tap(runtime.KeyEsc, time.Second)
	if p.tap(runtime.KeyEsc, time.Second); !p.Done() || p.game.records != (records{}) {
		t.Errorf("Esc twice did not quit, or left the records %v", p.game.records)
	}
}

func TestTunesFillWholeBars(t *testing.T) {
	for i, music := range []string{mossMusic, crystalMusic, fallsMusic, emberMusic} {
		var length time.Duration
		for _, n := range tune(music) {
			length += n.Length
		}
		// An added rest takes the tune's own tempo.
		twoBeats := tune(music + " ML P2")
		if half := twoBeats[len(twoBeats)-1].Length; (length+time.Millisecond)%(4*half) > 2*time.Millisecond {
			t.Errorf("%s: the tune lasts %v, and two bars %v", caves[i].name, length, 4*half)
		}
	}
}

func TestTheTitleOffersTheFirstCaveNotYetFinished(t *testing.T) {
	for saved, want := range map[string]int{`[{"Gems":3,"Beats":900},{"Gems":1,"Beats":800}]`: 2, `[{"Beats":1},7]`: 0, "": 0} {
		p := sitDown(t, Config())
		if err := p.SetSaved([]byte(saved)); err != nil {
			t.Fatal(err)
		}
		if p.run(time.Second / 10); p.game.scene.(*title).chosen != want {
			t.Errorf("with %q saved, it offers cave %d", saved, p.game.scene.(*title).chosen)
		}
	}
}

func TestTheTitleTakesEveryQuickTap(t *testing.T) {
	p := sitDown(t, Config())
	p.run(time.Second)
	for _, k := range []runtime.Key{runtime.KeyRight, runtime.KeyRight, runtime.KeySpace} {
		p.tap(k, 100*time.Millisecond)
	}
	if p.run(time.Second); p.visit() == nil || p.visit().cave != caves[2] {
		t.Errorf("the scene is %T, and not the third cave", p.game.scene)
	}
}
