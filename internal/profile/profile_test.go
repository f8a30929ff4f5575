package profile

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	pprof "github.com/google/pprof/profile"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/run/symbols"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
	"github.com/retro/retro/runtime"
)

// assemble returns a program in testdata, with the names from its listing.
func assemble(t testing.TB, name string, options ...string) (run.Program, *symbols.Table) {
	t.Helper()
	stem := filepath.Join(t.TempDir(), name)
	code := nasm.File(t, "testdata/"+name+".asm", append(options, "-l", stem+".lst")...)
	if err := os.WriteFile(stem+".com", code, 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := dos.Open(atomicfile.OS, stem+".com")
	if err != nil {
		t.Fatal(err)
	}
	names, err := symbols.Load(atomicfile.OS, run.DOS(file), stem+".lst")
	if err != nil {
		t.Fatal(err)
	}
	return run.DOS(file), names
}

// measure profiles a run, and checks what is true of every profile.
func measure(t testing.TB, program run.Program, settings run.Settings, length time.Duration, o Options) (*Profile, *run.Machine) {
	t.Helper()
	s, err := session.New(session.Options{Program: program, Settings: settings, For: length})
	if err != nil {
		t.Fatal(err)
	}
	p := Run(t.Context(), s, o)
	ran := s.Machine().Status().Now - o.From
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	var sum Clocks
	for _, r := range p.Routines {
		sum += r.Self
		if r.Self < 0 || r.Total < r.Self || r.WorstCall > r.Total {
			t.Errorf("%s has figures that cannot be: %+v", program.Name, r)
		}
	}
	if want := ran.Seconds() * settings.Model.ClockRate().Hz(); sum != p.Clocks || math.Abs(float64(sum)-want) > 1 {
		t.Errorf("%s: the rows have %v clocks and the profile %v, of the run's %.0f", program.Name, sum, p.Clocks, want)
	}
	return p, s.Machine()
}

func (p *Profile) row(t *testing.T, name string) *Routine {
	t.Helper()
	for _, r := range p.Routines {
		if r.Name == name {
			return r
		}
	}
	var table strings.Builder
	p.Tell(&table)
	t.Fatalf("no row for %s in\n%s", name, &table)
	return nil
}

func about[T Clocks | int | int64 | float64](t *testing.T, what string, got T, want, tolerance float64) {
	t.Helper()
	if math.Abs(float64(got)-want) > tolerance*want {
		t.Errorf("%s is %v, want %.6g to within %g%%", what, got, want, 100*tolerance)
	}
}

// lapOn times a LOOP that jumps to itself, with no profiler.
func lapOn(t *testing.T, model string) float64 {
	m := dostest.Run(t, run.DOS(dostest.File(t, "lap.com", nasm.COM(t, "cli\nxor cx,cx\nloop $\nint 20h"))), dostest.On(t, model), "", time.Second)
	return m.Now().Seconds() * float64(m.Settings().Model.Hz) / 65536
}

func TestAGameLoop(t *testing.T) {
	type trial struct{ model, wait string }
	for _, tt := range testkit.Sample([]trial{{"xt", "MEMORY"}, {"xt", "HALT"}, {"286", "BIOS"}, {"286", "MEMORY"}, {"xt", "KEYS"}, {"286", "HALT"}, {"xt", "BIOS"}}, 2) {
		t.Run(tt.model+" "+tt.wait, func(t *testing.T) {
			program, names := assemble(t, "loop", "-d"+tt.wait, map[string]string{"xt": "-dHEAVY=16000", "286": "-dHEAVY=50000"}[tt.model])
			heavy, lap, settings := map[string]float64{"xt": 16000, "286": 50000}[tt.model], lapOn(t, tt.model), dostest.On(t, tt.model)
			p, m := measure(t, program, settings, 10*time.Second, Options{Symbols: names})
			about(t, "the budget", *p.Budget, 65536*88/105e6*float64(settings.Model.Hz), 0.0001)
			about(t, "the count of frames", p.Frames, 39, 0.03)
			if *p.LateFrames != 3 || m.Found.Late != 3 || m.Found.Frames != int64(p.Frames) || *m.Summary().LateFrames != 3 {
				t.Errorf("%d of %d frames are late, and the summary has %+v: want 3", *p.LateFrames, p.Frames, m.Found)
			}
			about(t, "the typical frame", *p.Typical, 4000*lap, 0.06)
			about(t, "the worst frame", *p.Worst, (4000+heavy)*lap, 0.03)
			if p.WorstSpent[0].Name != "explode" {
				t.Errorf("the worst frame went on %+v", p.WorstSpent)
			}
			draw, move := p.row(t, "draw"), p.row(t, "move")
			if draw.Calls != 40 || move.Calls != 80 || p.row(t, "await").Calls != 40 {
				t.Errorf("40 frames made %d calls to draw, %d to move and %d to await", draw.Calls, move.Calls, p.row(t, "await").Calls)
			}
			about(t, "draw's own", draw.Self, 40*2000*lap, 0.01)
			about(t, "draw's total", draw.Total, 40*3000*lap, 0.01)
			about(t, "draw's worst call", draw.WorstCall, 3000*lap, 0.01)
			about(t, "draw's share", *draw.SelfShare, 2000*lap/float64(*p.Budget), 0.02)
			about(t, "draw's total share", *draw.TotalShare, 3000*lap/float64(*p.Budget), 0.02)
			if await := p.row(t, "await"); await.Total > 40*1000 {
				t.Errorf("polling is charged %v clocks of work", await.Total)
			}
			about(t, "the time not waiting", 1-p.WaitingShare, (40*4200+3*heavy)*lap/float64(p.Clocks), 0.03)
			if tick := p.row(t, "tick"); tick.Kind != Handler || p.row(t, "BIOS INT 08h").Calls != tick.Calls || p.row(t, "DOS INT 21h").Kind != System {
				t.Errorf("the handler is %+v", tick)
			}
			about(t, "the longest time with interrupts off", p.InterruptsOff.Clocks, 1000*lap, 0.01)
			if !strings.HasPrefix(p.InterruptsOff.Place, "move (0800:") || !strings.HasPrefix(p.LongestHandler.Place, "tick (0800:") {
				t.Errorf("interrupts were off at %s, and the longest handler is %s", p.InterruptsOff.Place, p.LongestHandler.Place)
			}
		})
	}
}

func TestAGameThatNeverKeepsUpStillHasItsBudget(t *testing.T) {
	program, _ := assemble(t, "loop", "-dMEMORY", "-dHEAVY=16000", "-dEVERY=1")
	p, _ := measure(t, program, dostest.On(t, "xt"), 1500*time.Millisecond, Options{})
	about(t, "the budget", *p.Budget, 4*65536, 0.0001)
	if *p.LateFrames != p.Frames {
		t.Errorf("%d of %d frames are late", *p.LateFrames, p.Frames)
	}
}

func TestStacksThatMisbehave(t *testing.T) {
	program, names := assemble(t, "stacks")
	lap := lapOn(t, "xt")
	for _, table := range []*symbols.Table{names, nil} {
		p, _ := measure(t, program, dostest.On(t, "xt"), 5*time.Second, Options{Symbols: table})
		// Each has a loop of 1000 laps, and is called 20 times.
		for name, inAll := range map[string]float64{"escape": 2, "abandon": 1, "borrow": 2, "stand_in": 1, "task_a": 1, "task_b": 1, "arguments": 1} {
			for addr := uint16(0x100); table == nil && addr < 0x400; addr++ {
				if at := (board.Address{Segment: 0x800, Offset: addr}); names.Name(at) == name {
					name = at.String()
				}
			}
			r := p.row(t, name)
			about(t, name+"'s own", r.Self, 20_000*lap, 0.02)
			about(t, name+"'s total", r.Total, inAll*20_000*lap, 0.02)
			about(t, name+"'s worst call", r.WorstCall, inAll*1000*lap, 0.02)
			if r.Calls != 20 {
				t.Errorf("%s was called %d times, want 20", name, r.Calls)
			}
		}
		if table != nil {
			about(t, "the first task's total", p.row(t, "start").Total, 8*20_000*lap, 0.02)
		}
	}
}

func TestProfilingChangesNoResult(t *testing.T) {
	for i, example := range testkit.Sample(examples.All(), 3) {
		file, _ := examples.Find(example.Name)
		program, settings := run.DOS(file), dostest.On(t, []string{"xt", "286", "386"}[i%3])
		_, m := measure(t, program, settings, 700*time.Millisecond, Options{From: time.Duration(i) * time.Millisecond})
		plain := dostest.Run(t, program, settings, "", 700*time.Millisecond)
		plain.Close()
		if m.Hash() != plain.Hash() {
			t.Errorf("%s ran otherwise under the profiler", example.Name)
		}
	}
}

func think(pc *runtime.PC) { pc.Spend(1000) }

func paint(pc *runtime.PC, frame int) {
	pc.Spend(2000)
	think(pc)
	if frame%10 == 5 {
		pc.Spend(50_000)
	}
}

func goGame(t *testing.T, pacing string, game func(*runtime.PC) error) (run.Program, run.Settings) {
	program, err := run.Game("game", run.GameConfig{Pacing: pacing, Machine: "286"}, guest.Bind(game))
	if err != nil {
		t.Fatal(err)
	}
	return program, program.Defaults
}

func TestAGoGame(t *testing.T) {
	const instruction = 8e6 / 750_000
	for _, pacing := range []string{"tick", "elapsed", "fixed-step", "delay-loop"} {
		program, settings := goGame(t, pacing, func(pc *runtime.PC) error {
			pc.OnTick(func() { pc.Spend(300) })
			frame := 0
			for range pc.Frames() {
				paint(pc, frame)
				think(pc)
				frame++
				if frame == 30 {
					break
				}
			}
			return nil
		})
		p, m := measure(t, program, settings, 10*time.Second, Options{})
		if s := m.Status().Game; p.Frames != 30 || *p.LateFrames != 3 || s.Late != 3 {
			t.Errorf("%s: %d of %d frames are late, and %d in the summary: want 3 of 30", pacing, *p.LateFrames, p.Frames, s.Late)
		}
		paint, think := p.row(t, "profile.paint"), p.row(t, "profile.think")
		if paint.Calls != 30 || think.Calls != 60 {
			t.Errorf("%s: %d calls to paint and %d to think", pacing, paint.Calls, think.Calls)
		}
		about(t, "paint's own", paint.Self, (30*2000+3*50_000)*instruction, 0.001)
		about(t, "paint's total", paint.Total, (30*3000+3*50_000)*instruction, 0.001)
		about(t, "paint's worst call", paint.WorstCall, 53_000*instruction, 0.001)
		about(t, "the typical frame", *p.Typical, 4200*instruction, 0.1)
		about(t, "the longest handler", p.LongestHandler.Clocks, 340*instruction, 0.15)
		about(t, "the handler's total", p.row(t, "IRQ 0").Total, float64(p.row(t, "IRQ 0").Calls)*340*instruction, 0.15)
		plain := dostest.Run(t, program, settings, "", 10*time.Second)
		if m.Hash() != plain.Hash() || m.Now() != plain.Now() {
			t.Errorf("%s: the game ran otherwise under the profiler", pacing)
		}
	}
}

func TestTheFrameThatARunEndsInDoesNotRaiseTheRate(t *testing.T) {
	program, settings := goGame(t, "tick", func(pc *runtime.PC) error {
		for range pc.Frames() {
			pc.Spend(100)
		}
		return nil
	})
	p, _ := measure(t, program, settings, 2*time.Second, Options{From: 1500 * time.Millisecond})
	about(t, "the rate", p.rate, 18.2065, 0.001)
}

func TestAGoGameWithNoFramesOfItsOwn(t *testing.T) {
	program, settings := goGame(t, "", func(pc *runtime.PC) error {
		for colour := runtime.Color(0); ; colour++ {
			pc.Fill(image.Rect(0, 0, 320, 200), colour)
			pc.Present()
			for old := pc.Clock(); pc.Clock() == old; {
			}
		}
	})
	p, _ := measure(t, program, settings, 2*time.Second, Options{From: time.Second / 2})
	// The 286 takes 107 ms to copy a screen, and 28 to fill the buffer. That is three ticks, with the wait.
	about(t, "the rate", p.rate, 18.2/3, 0.01)
	about(t, "the typical frame", *p.Typical, 0.135*8e6, 0.05)
	if top := p.lines(nil)[0].site; top.call != "pc.Present" || *p.LateFrames != p.Frames {
		t.Errorf("the costliest line calls %s, and %d of %d frames are late", top.call, *p.LateFrames, p.Frames)
	}
}

func TestOutputs(t *testing.T) {
	program, names := assemble(t, "loop", "-dHALT", "-dHEAVY=100")
	program.Name = "<b>.com"
	p, _ := measure(t, program, dostest.On(t, "286"), time.Second, Options{Symbols: names})
	var text, page, packed bytes.Buffer
	p.Tell(&text)
	if strings.Count(text.String(), "\n") > 24 {
		t.Errorf("it is more than a screen:\n%s", &text)
	}
	if err := p.WritePage(&page, "retro profile"); err != nil || strings.Contains(page.String(), "<b>") || !strings.Contains(page.String(), "loop draw.lap") {
		t.Errorf("the page is not escaped, or lacks draw's instructions: %v", err)
	}
	if err := p.WritePprof(&packed); err != nil {
		t.Fatal(err)
	}
	read, err := pprof.Parse(&packed)
	if err != nil {
		t.Fatal(err)
	}
	var all, underDraw Clocks
	for _, sample := range read.Sample {
		all += Clocks(sample.Value[0])
		for _, at := range sample.Location {
			if at.Line[0].Function.Name == "draw" {
				underDraw += Clocks(sample.Value[0])
			}
		}
	}
	if all != p.Clocks || underDraw != p.row(t, "draw").Total {
		t.Errorf("pprof has %v clocks, and %v under draw: want %v and %v", all, underDraw, p.Clocks, p.row(t, "draw").Total)
	}
}

func TestBarsKeepTheHeaviestFrames(t *testing.T) {
	var f frameLog
	r := &node{routine: &Routine{}}
	for i := range Clocks(5000) {
		f.list = append(f.list, frame{from: i})
		f.charge(i, r, 1+i%4)
	}
	f.finish(5000)
	for i, b := range f.bars {
		if b.work != 4 || b.frame != 4*i+3 {
			t.Fatalf("bar %d is %+v", i, b)
		}
	}
	if len(f.bars) != 1250 || r.inFrames != 12500 {
		t.Errorf("%d bars, for %d clocks", len(f.bars), r.inFrames)
	}
}

// BenchmarkProfile gives the times real time at which a program that never waits is profiled.
func BenchmarkProfile(b *testing.B) {
	for _, name := range []string{"unpaced", "delay"} {
		for _, model := range []string{"xt", "486"} {
			b.Run(fmt.Sprint(name, "/", model), func(b *testing.B) {
				file, _ := examples.Find(name)
				for b.Loop() {
					measure(b, run.DOS(file), dostest.On(b, model), 2*time.Second, Options{})
				}
				b.ReportMetric(2*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
			})
		}
	}
}

func TestNamesFollowAProgramThatABatchFileStarts(t *testing.T) {
	alone, names := assemble(t, "loop", "-DHEAVY=1")
	folder := filepath.Dir(alone.Path)
	for name, data := range map[string][]byte{
		"driver.com": dostest.Assemble(t, "mov dx,1000h; int 27h"), "other.com": {0xC3}, "go.bat": []byte("@driver\r\n@other\r\n@loop"),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	file, err := dos.Open(atomicfile.OS, filepath.Join(folder, "go.bat"))
	if err != nil {
		t.Fatal(err)
	}
	want, _ := measure(t, alone, dostest.On(t, "xt"), time.Second, Options{Symbols: names})
	got, _ := measure(t, run.DOS(file), dostest.On(t, "xt"), time.Second, Options{Symbols: names})
	for _, r := range want.Routines {
		if r.Kind == Code || r.Kind == Handler {
			got.row(t, r.Name)
		}
	}
	first := names.Name(board.Address{Segment: 0x800, Offset: 0x100})
	if calls := got.row(t, first).Calls; calls != 1 {
		t.Errorf("%s has %d calls, though only one of the programs at its address was this one", first, calls)
	}
}

func TestACallThatStartsInAWaitIsCountedOnceItWorks(t *testing.T) {
	l := &ledger{wasWaiting: true}
	n := l.child(&l.root, l.newRoutine("main", Code), 0)
	c, at := &call{node: n}, l.newSite(site{node: n})
	for i, waited := range []Clocks{10, 10, 0, 0} {
		l.charge(&step{site: at, call: c, waited: waited}, 10)
		if want := int64(i / 2); n.routine.Calls != want {
			t.Errorf("after step %d it has %d calls, want %d", i, n.routine.Calls, want)
		}
	}
}
