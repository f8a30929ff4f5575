package session_test

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/gui/host/browser"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/history"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/run/store"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
	"github.com/retro/retro/runtime"
)

func rewindable(play func(*runtime.PC) error) session.Options {
	o := options(play)
	o.Rewind, o.Program.Rewindable = true, true
	return o
}

func rewindableProgram(p run.Program) session.Options {
	return session.Options{Files: atomicfile.OS, Program: p, Settings: p.Defaults, Rewind: true}
}

func trySeek(s *session.Session, to time.Duration) error {
	return cmp.Or(s.Seek(to), s.Travel(time.Hour))
}

func seek(t testing.TB, s *session.Session, to time.Duration) {
	t.Helper()
	if must(t, trySeek(s, to)); s.Now() != to {
		t.Fatalf("a seek to %v ended at %v", to, s.Now())
	}
}

func key(k keys.Key, down bool) machine.Event {
	return machine.Event{Kind: machine.SetKey, Key: k, Down: down}
}

// tap presses a key at a time, for 100 ms, and runs on for as long again.
func tap(t *testing.T, s *session.Session, at time.Duration, k keys.Key) {
	t.Helper()
	for i, down := range []bool{true, false} {
		s.RunUntil(at + time.Duration(i)*100*ms)
		must(t, s.Apply(key(k, down)))
	}
	s.RunUntil(at + 200*ms)
}

// A run with rewinds must leave the very recording of one that took the kept path alone.
func TestRecordingHoldsThePathThatWasKept(t *testing.T) {
	programs := catalog.Games()
	for _, e := range examples.All() {
		file, _ := examples.Find(e.Name)
		programs = append(programs, run.DOS(file))
	}
	for i, program := range testkit.Sample(programs, 3) {
		t.Run(program.Name, func(t *testing.T) {
			type step struct {
				at    time.Duration
				event machine.Event
			}
			random, xt := rand.New(rand.NewPCG(uint64(i), 1)), dostest.On(t, "xt").Model
			o := rewindableProgram(program)
			o.Settings.Model, o.Keys = dostest.On(t, "286").Model, script(t, "0s:a,350ms:enter,750ms:+up")
			o.Record = filepath.Join(t.TempDir(), "a.rec")
			s, kept := start(t, o), []step(nil)
			for range 4 {
				for range 4 {
					s.RunUntil(s.Now() + time.Duration(random.Int64N(int64(300*ms))))
					e := []machine.Event{
						key(keys.Space, true), key(keys.Space, false), key(keys.Left, true), {Kind: machine.MoveMouse, X: 9, Y: 70, EighthsX: 3},
						{Kind: machine.SetDivisor, Divisor: 19886}, {Kind: machine.SetMachine, Model: xt},
					}[random.IntN(6)]
					if must(t, s.Apply(e)); !s.Done() {
						kept = append(kept, step{s.Now(), e})
					}
				}
				must(t, trySeek(s, s.Now()-time.Duration(random.Int64N(int64(600*ms)))))
				kept = slices.DeleteFunc(kept, func(k step) bool { return k.at >= s.Now() })
			}
			end := s.Now() + 300*ms
			s.RunUntil(end)
			failure, rewound := s.Close(), read(t, o.Record)

			o.Rewind = false
			straight := start(t, o)
			for _, k := range kept {
				straight.RunUntil(k.at)
				must(t, straight.Apply(k.event))
			}
			straight.RunUntil(end)
			if err := straight.Close(); fmt.Sprint(err) != fmt.Sprint(failure) || !bytes.Equal(rewound, read(t, o.Record)) {
				t.Errorf("with rewinds: %v\n%s\nwithout: %v\n%s", failure, rewound, err, read(t, o.Record))
			}
		})
	}
}

func TestGameThatMakesNoPromiseIsNotRunAgain(t *testing.T) {
	calls := 0
	o := rewindable(func(pc *runtime.PC) error { calls++; return doodle(pc) })
	o.Program.Rewindable, o.Record = false, filepath.Join(t.TempDir(), "a.rec")
	s := start(t, o)
	s.RunUntil(time.Second)
	says(t, trySeek(s, 500*ms), "Rewindable")
	must(t, s.Close())

	o = replayOf(t, o)
	o.Rewind = true
	s = start(t, o)
	seek(t, s, 700*ms)
	if says(t, trySeek(s, 500*ms), "Rewindable"); calls != 2 {
		t.Errorf("a run and its replay called the game %d times", calls)
	}
}

func TestFailedRewindChangesNothing(t *testing.T) {
	calls := 0
	liar := rewindable(func(pc *runtime.PC) error {
		calls++
		pc.Fill(runtime.Screen(), runtime.Color(calls))
		return doodle(pc)
	})
	piped, full := rewindable(doodle), rewindable(doodle)
	piped.RecordTo, full.Record = io.Discard, filepath.Join(t.TempDir(), "a.rec")
	usual := atomicfile.Fault
	defer func() { atomicfile.Fault = usual }()
	for complaint, o := range map[string]session.Options{"played differently": liar, "pipe": piped, "short write": full} {
		s := start(t, o)
		s.RunUntil(time.Second)
		first := s.Machine()
		atomicfile.Fault = func(string, string) error { return io.ErrShortWrite }
		says(t, trySeek(s, 500*ms), complaint)
		atomicfile.Fault = usual
		if s.RunUntil(2 * time.Second); s.Machine() != first || s.Now() != 2*time.Second {
			t.Errorf("%s: the run is at %v, or on another machine", complaint, s.Now())
		}
		must(t, s.Close())
	}
	if sum, _, err := finish(t, replayOf(t, full)); err != nil || sum.Seconds != 2 {
		t.Errorf("the recording plays for %v s: %v", sum.Seconds, err)
	}
}

func TestCapturesHoldAllThatWasShown(t *testing.T) {
	o := rewindable(doodle)
	o.Outputs, o.For = allOutputs(t.TempDir()), time.Second
	s := start(t, o)
	s.RunUntil(time.Second)
	seek(t, s, 400*ms)
	tap(t, s, 600*ms, keys.Space)
	s.RunUntil(time.Second)
	must(t, s.Close())
	// 1 s, and 0.6 s more. The note starts within a tick of 0.2 s after the cut.
	samples := samplesIn(t, o.WAV)
	first := slices.IndexFunc(samples, func(v int16) bool { return v != 0 })
	if _, length := decodeGIF(t, o.GIF); length != 1600*ms || len(samples) != 1600*48 || first < 1200*48 || first > 1260*48 {
		t.Errorf("the GIF lasts %v, and the WAV has %d samples, with sound from %d", length, len(samples), first)
	}

	o = replayOf(t, o)
	o.From, o.Outputs = 500*ms, allOutputs(t.TempDir())
	_, _, err := finish(t, o)
	must(t, err)
	samples = samplesIn(t, o.WAV)
	first = slices.IndexFunc(samples, func(v int16) bool { return v != 0 })
	if _, length := decodeGIF(t, o.GIF); length != 500*ms || len(samples) != 500*48 || first < 100*48 || first > 160*48 {
		t.Errorf("from 0.5 s the GIF lasts %v, and the WAV has %d samples, with sound from %d", length, len(samples), first)
	}
}

// scorer scores 10, 20 and so on at each Enter, and saves the count.
func scorer(pc *runtime.PC) error {
	count := byte(0)
	for range pc.Frames() {
		if pc.KeyPressed(runtime.KeyEnter) {
			count++
			pc.AddScore(runtime.Score{Name: "AAA", Points: 10 * int(count)})
			if err := pc.Save([]byte{count}); err != nil {
				return err
			}
		}
	}
	return nil
}

func TestScoresAreSavedOnceAndSavedDataStays(t *testing.T) {
	o := rewindable(scorer)
	folder := t.TempDir()
	kept := keepIn(folder, &o)
	o.Record = filepath.Join(folder, "a.rec")
	check := func(want, data string) {
		t.Helper()
		table, err := kept.Scores("probe")
		if must(t, err); fmt.Sprint(table) != want {
			t.Errorf("the scores are %v, want %s", table, want)
		}
		game, err := kept.Of(o.Program)
		must(t, err)
		says(t, string(read(t, filepath.Join(folder, "saves", game.ID+".json"))), data)
	}
	s := start(t, o)
	for _, at := range []time.Duration{500 * ms, 1500 * ms, 2500 * ms} {
		tap(t, s, at, keys.Enter)
	}
	seek(t, s, 2*time.Second)
	tap(t, s, 2200*ms, keys.Enter)
	seek(t, s, time.Second)
	must(t, s.Close())
	check("[{AAA 30} {AAA 20} {AAA 10}]", "Aw==")

	// The recording has saved 1, and the resumed run saves 2 as any other would. Only its new score is entered.
	resumed := replayOf(t, o)
	keepIn(folder, &resumed)
	resumed.From, resumed.Resume = time.Second, true
	resumed.Keys, resumed.For = script(t, "1500ms:enter"), 2*time.Second
	_, notices, err := finish(t, resumed)
	must(t, err)
	says(t, notices, "that one is kept as version")
	check("[{AAA 30} {AAA 20} {AAA 20} {AAA 10}]", "Ag==")
}

func TestHoldMatchesThePlayersHands(t *testing.T) {
	var seen string
	o := rewindable(func(pc *runtime.PC) error {
		for range pc.Frames() {
			seen = fmt.Sprint(pc.KeyDown(runtime.KeyLeft), pc.KeyDown(runtime.KeyRight), pc.KeyDown(runtime.KeyUp), pc.KeyDown(runtime.KeySpace))
		}
		return nil
	})
	o.Keys = script(t, "200ms:+up,5s:-up")
	s := start(t, o)
	must(t, s.Apply(key(keys.Left, true)))
	must(t, s.Apply(key(keys.Space, true)))
	s.RunUntil(time.Second)
	seek(t, s, 500*ms)
	var hands history.Controls
	hands.Take(key(keys.Right, true))
	hands.Take(key(keys.Space, true))
	s.Hold(&hands)
	if s.RunUntil(700 * ms); seen != "false true true true" {
		t.Errorf("Left, Right, the script's Up and Space are %s", seen)
	}
}

// filer reads keys. R prints a byte of OLD, S saves NEW, D deletes OLD, and Q ends it.
const filer = `org 100h
top: mov ah,8
 int 21h
 cmp al,'q'
 jne notq
 ret
notq: cmp al,'d'
 jne notd
 mov ah,41h
 mov dx,old
 int 21h
 jmp top
notd: cmp al,'s'
 mov ax,3D00h
 mov dx,old
 mov si,3F00h
 jne open
 mov ah,3Ch
 mov dx,new
 mov si,4000h
open: xor cx,cx
 int 21h
 jc top
 mov bx,ax
 mov ax,si
 inc cx
 mov dx,got
 int 21h
 mov ah,3Eh
 int 21h
 mov ah,2
 mov dl,[got]
 int 21h
 jmp top
old: db 'OLD',0
new: db 'NEW',0
got: db '-'`

func TestDOSFilesFollowARewind(t *testing.T) {
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "OLD"), []byte("x"), 0o600))
	file := dostest.File(t, "FILER.COM", nasm.COM(t, filer))
	o := rewindableProgram(run.DOS(file))
	o.Program.SaveDir = folder
	o.Record = filepath.Join(t.TempDir(), "a.rec")
	s := start(t, o)
	press := func(at time.Duration, names ...string) {
		for i, name := range names {
			k, _ := keys.Named(name)
			tap(t, s, at+time.Duration(i)*200*ms, k)
		}
	}
	press(time.Second, "r", "s", "d", "q")
	if got := filesIn(folder); !s.Done() || !slices.Equal(got, []string{".retro", "NEW"}) {
		t.Fatalf("after the program's end the folder has %v", got)
	}
	seek(t, s, 800*ms)
	press(time.Second, "r")
	must(t, s.Close())
	if old, got := read(t, filepath.Join(folder, "OLD")), filesIn(folder); string(old) != "x" || !slices.Equal(got, []string{".retro", "OLD"}) {
		t.Errorf("OLD holds %q, and the folder has %v", old, got)
	}

	// OLD was first read on the path that was left, and the recording must still have it.
	must(t, os.RemoveAll(folder))
	if sum, _, err := finish(t, replayOf(t, o)); err != nil || sum.Output != "x" {
		t.Errorf("the replay prints %q: %v", sum.Output, err)
	}
}

// A recording names a failed save by its number, so those of a path that was left must not count.
func TestFailedSaveAfterARewindReplays(t *testing.T) {
	file := dostest.File(t, "FILER.COM", nasm.COM(t, strings.Replace(filer, "mov ah,2\n mov dl,[got]", "mov ah,2\n mov dl,'0'\n adc dl,0", 1)))
	o := rewindableProgram(run.DOS(file))
	saves := t.TempDir()
	o.Program.Saves = store.Open(atomicfile.OS, nil).Begin(run.Program{Traits: o.Program.Traits, SaveDir: saves}, store.Unused, false, nil).Saves
	o.Files, o.Record = new(browser.Files), "a.rec" // which cannot be opened until it is finished
	s := start(t, o)
	letter, _ := keys.Named("s")
	tap(t, s, 100*ms, letter)
	tap(t, s, time.Second, letter)
	seek(t, s, 800*ms)
	must(t, os.Remove(filepath.Join(saves, "NEW"))) // or there would be nothing to write
	usual := atomicfile.Fault
	defer func() { atomicfile.Fault = usual }()
	atomicfile.Fault = func(string, string) error { return io.ErrShortWrite }
	tap(t, s, time.Second, letter)
	must(t, s.Close())

	r, err := recording.Load(o.Files, o.Record)
	must(t, err)
	if sum, _, err := finish(t, session.Options{Program: o.Program, Replay: r}); err != nil || sum.Output != "01" {
		t.Errorf("the replay prints the carries %q: %v", sum.Output, err)
	}
}

func TestReplayGoesAnywhere(t *testing.T) {
	bricks, _ := catalog.Find("bricks")
	for _, program := range []run.Program{bricks, run.DOS(dostest.File(t, "FILER.COM", nasm.COM(t, filer)))} {
		o := rewindableProgram(program)
		o.Keys, o.Record = script(t, "0s:s,1s:space,2s:+left,7s:s,9s:-left,12s:s"), filepath.Join(t.TempDir(), "a.rec")
		s, hashes := start(t, o), map[time.Duration][32]byte{}
		times := []time.Duration{13 * time.Second, 7030 * ms, 0, 14 * time.Second, 12500 * ms, 1001 * ms}
		for _, at := range slices.Sorted(slices.Values(times)) {
			s.RunUntil(at)
			hashes[at] = s.Machine().Hash()
		}
		must(t, s.Close())
		o = replayOf(t, o)
		o.Rewind = true
		s = start(t, o)
		for _, at := range times {
			if seek(t, s, at); s.Machine().Hash() != hashes[at] {
				t.Errorf("%s is not as it was at %v", program.Name, at)
			}
		}
		s.Run(t.Context(), nil)
		must(t, s.Close())
	}
}

// churn fills the screen and 512 KiB with noise, and rewrites a part of a large file, for ever.
const churn = `org 100h
 cpu 486
 mov ax,13h
 int 10h
 mov ah,3Ch
 xor cx,cx
 mov dx,name
 int 21h
 mov bp,ax
again: mov bx,2000h
block: mov es,bx
 xor di,di
page: imul esi,esi,69069
 inc esi
 mov [es:di],esi
 add di,4096
 jnz page
 add bh,10h
 cmp bh,0A0h
 jb block
 mov es,bx
 mov cx,16000
noise: imul esi,esi,69069
 inc esi
 mov eax,esi
 bswap eax
 stosd
 loop noise
 mov bx,bp
 mov edx,esi
 shr edx,24
 mov cx,dx
 mov ax,4200h
 int 21h
 mov ah,40h
 mov cx,0FFFFh
 xor dx,dx
 int 21h
 times 9 hlt
 jmp again
name: db 'BIG',0`

func TestHistoryOfAChurningProgramFits(t *testing.T) {
	testkit.OnlyLong(t)
	heap := func() int {
		var stats goruntime.MemStats
		goruntime.GC()
		goruntime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	o := rewindableProgram(run.DOS(dostest.File(t, "CHURN.COM", nasm.COM(t, churn))))
	var used [2]int
	for i, rewind := range []bool{false, true} {
		o.Rewind = rewind
		before, s := heap(), start(t, o)
		s.RunUntil(65 * time.Second)
		if used[i] = heap() - before; rewind {
			past, _ := s.Past()
			if at := past.Moment(5 * time.Second).At; at < 3*time.Second || at > 5*time.Second {
				t.Errorf("the Moment for 5 s is at %v", at)
			}
			must(t, trySeek(s, 5*time.Second))
		}
		must(t, s.Close())
	}
	// Unthinned, 130 snapshots of 512 KiB and more would take over 64 MiB. The collector may double what is held.
	if extra := used[1] - used[0]; extra > 32<<20 || extra < 8<<20 {
		t.Errorf("the history holds %d MiB", extra>>20)
	} else {
		t.Logf("the history holds %d MiB", extra>>20)
	}
}

// BenchmarkSeek goes to the tenth minute of a game that is being played, as "replay --from" and a rewind do.
func BenchmarkSeek(b *testing.B) {
	const length = 10 * time.Minute
	for _, name := range []string{"bricks", "skyguard", "maze"} {
		program, _ := catalog.Find(name)
		o := rewindableProgram(program)
		o.Record = filepath.Join(b.TempDir(), "a.rec")
		play := func(o session.Options) *session.Session {
			s := start(b, o)
			for i := 0; s.Now() < length; i++ {
				k := []keys.Key{keys.Space, keys.Left, keys.Up, keys.Right, keys.Enter}[i/2%5]
				must(b, s.Apply(key(k, i%2 == 0)))
				s.RunUntil(s.Now() + 200*ms)
			}
			return s
		}
		must(b, play(o).Close())
		b.Run(name+"/replay", func(b *testing.B) {
			o := replayOf(b, o)
			o.Rewind = true
			for b.Loop() {
				seek(b, start(b, o), length)
			}
		})
		b.Run(name+"/rewind", func(b *testing.B) {
			s := play(rewindableProgram(program))
			for b.Loop() {
				seek(b, s, length)
			}
		})
	}
}
