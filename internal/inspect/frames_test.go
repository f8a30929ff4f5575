// These would take many minutes under the race detector, which inspect_test.go is enough for.

//go:build !race

package inspect_test

import (
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/retro/retro/internal/inspect"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
)

// ownRate returns a program's frames a second by its own count, over two rounds of the longest cycle in any.
func ownRate(t *testing.T, c dostest.Counting, model string, from time.Duration) float64 {
	t.Helper()
	m, err := run.New(dostest.On(t, model), c.Program)
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	m.RunUntil(from)
	until := func(frames int, end time.Duration) (int, time.Duration) {
		for c.Frames(m) < frames && m.Now() < end {
			m.RunUntil(m.Now() + 200*time.Microsecond)
		}
		return c.Frames(m), m.Now()
	}
	first, began := until(c.Frames(m)+1, time.Minute)
	last, _ := until(first+127, began+min(4*time.Second, (30_000_000*m.Board().Model().Instruction).Duration()))
	last, ended := until(last+1, time.Minute)
	return float64(last-first) / (ended - began).Seconds()
}

func TestFramesMatchTheProgramsOwnCount(t *testing.T) {
	all := dostest.Countings(t, "../run/frames/testdata")
	for _, name := range testkit.Sample(slices.Sorted(maps.Keys(all)), 23) {
		c := all[name]
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options, from := inspect.Options{Length: length}, 200*time.Millisecond
			if name == "swarm" || name == "scenes" { // their cycle and their fade last too long for that
				options.Length, from = 0, 1100*time.Millisecond
			}
			r, err := inspect.Run(t.Context(), c.Program, options)
			if err != nil || string(r.PacedBy) != c.PacedBy || !r.Sure {
				t.Fatalf("want surely %s; got error %v, or:\n%s", c.PacedBy, err, text(r))
			}
			var slowest float64
			for _, row := range r.Machines {
				want := ownRate(t, c, row.Machine, from)
				if slowest == 0 {
					slowest = want
				}
				if row.FPS == nil || math.Abs(*row.FPS/want-1) > 0.05 || math.Abs(*row.RelativeSpeed/(want/slowest)-1) > 0.05 {
					t.Errorf("it counts %.1f a second on the %s:\n%s", want, row.Machine, text(r))
				}
			}
		})
	}
}

func inspectSource(t *testing.T, name, keys string) *inspect.Report {
	t.Helper()
	return inspectFile(t, dostest.File(t, name+".com", nasm.File(t, "testdata/"+name+".asm")), keys)
}

func TestClockThatNoMachineKeepsUpWith(t *testing.T) {
	if !testkit.Long() {
		return
	}
	t.Parallel()
	r := inspectSource(t, "inspect-capped", "")
	if r.PacedBy != inspect.Retrace || !r.Sure {
		t.Error("want surely the retrace")
	}
	// A Pentium's LOOP takes 5 clocks, so 350,000 of them fit 14.3 ms from 123 MHz on.
	mustSay(t, r, "full 70.1 frames a second it needs --machine pentium --mhz 133")
}

func TestSpeakerIsNoStopwatch(t *testing.T) {
	if r := inspectSource(t, "inspect-port61", ""); r.PacedBy != inspect.OwnTimer || !r.Sure || r.Divisor != 298 {
		t.Error("want surely its own timer, at divisor 298")
	}
}

func TestMachinesInDifferentScenes(t *testing.T) {
	if !testkit.Long() {
		return
	}
	t.Parallel()
	r := inspectSource(t, "inspect-scenes", "2s:space")
	mustSay(t, r, "xt 1.00 - is in another scene after the same keys")
	if *r.Machines[1].RelativeSpeed < 2 {
		t.Error("a LOOP takes the 286 less than half the XT's time")
	}
}

func TestHungProgramHasNoSpeed(t *testing.T) {
	if !testkit.Long() {
		return
	}
	for name, source := range map[string]string{
		"at once":            "cli; jmp $",
		"with a key handler": "hook 9,alone; jmp $",
		"after some frames":  "mov bp,300; l: call frame; spin 2000; dec bp; jnz l; jmp $",
		"patching itself":    "l: inc byte [p+1]; p: mov al,0; jmp l",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := inspectFile(t, assemble(t, source), "")
			for _, row := range r.Machines {
				if r.Sure || row.RelativeSpeed != nil || row.FPS != nil {
					t.Errorf("a figure for the %s", row.Machine)
				}
			}
		})
	}
}

// An interpreter takes thousands of instructions over each look at the keyboard.
func TestSlowLookForAKeyIsNoSpeed(t *testing.T) {
	if !testkit.Long() {
		return
	}
	t.Parallel()
	r := inspectFile(t, assemble(t, "call frame; mov cx,3200; rep stosb; l: spin 2000; call keys; jmp l"), "")
	if r.PacedBy != inspect.Input || r.Sure || r.Machines[3].FPS != nil {
		t.Error("want the keyboard, unsure, and no frames")
	}
}

// Each of two loops makes 100 frames in turn, of 5,000 LOOPs that take the 486 7 clocks each.
func TestAnotherLoopsTurnIsNoFrame(t *testing.T) {
	if !testkit.Long() {
		return
	}
	t.Parallel()
	const turn, want = "mov bp,100; .l: inc byte [es:0]; spin 5000; call keys; dec bp; jnz .l;", 66e6 / (5000 * 7)
	r := inspectFile(t, assemble(t, "a:"+turn+"b:"+turn+"jmp a"), "")
	if fps := r.Machines[3].FPS; fps == nil || math.Abs(*fps/want-1) > 0.05 {
		t.Errorf("want %.0f frames a second on the 486", want)
	}
}

// Sixteen frames take 194,000 LOOPs, most of them in one. Each takes the XT 18 clocks, and the 486 takes 7.
func TestHeavyFrameInACycleIsNoPause(t *testing.T) {
	if !testkit.Long() {
		return
	}
	t.Parallel()
	file := assemble(t, "l: inc byte [es:0]; spin 4000; call keys; inc bp; test bp,15; jnz l; spin 65000; spin 65000; jmp l")
	r, err := inspect.Run(t.Context(), run.DOS(file), inspect.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for machine, loopsASecond := range map[int]float64{0: 4_772_727 / 18., 3: 66e6 / 7} {
		if fps, want := r.Machines[machine].FPS, 16*loopsASecond/194_000; fps == nil || math.Abs(*fps/want-1) > 0.02 {
			t.Errorf("want %.1f frames a second:\n%s", want, text(r))
		}
	}
}

func TestLoopOverPixelsIsNoFrame(t *testing.T) {
	if !testkit.Long() {
		return
	}
	t.Parallel()
	const smear = "p: inc byte [es:di]; inc byte [es:di+1]; inc di;"
	endless := inspectFile(t, assemble(t, smear+"jmp p"), "")
	if row := endless.Machines[3]; endless.Sure || row.FPS != nil || row.RelativeSpeed == nil || endless.Choice.Model.Name != "486" {
		t.Error("want a speed, no frames and the 486, unsure")
	}
	// A frame is 65,536 laps, and each lap four accesses to the card, of at least 100 ns.
	framed := inspectFile(t, assemble(t, "l: xor cx,cx;"+smear+"loop p; call keys; jmp l"), "")
	if fps := framed.Machines[3].FPS; fps == nil || *fps > 1/(65536*4*100e-9) {
		t.Error("want each sweep of the screen to be a frame")
	}
}

func TestBatteryClock(t *testing.T) {
	const enable = "mov al,0Ah; out 70h,al; mov al,2Ah; out 71h,al; mov al,0Bh; out 70h,al; mov al,42h; out 71h,al;" // 64 Hz
	for name, tt := range map[string]struct {
		source string
		fps    float64
	}{
		"its periodic flag": {enable + "l: mov al,0Ch; out 70h,al; in al,71h; test al,40h; jz l; call frame; jmp l", 64},
		"IRQ 8": {"hook 70h,h;" + enable + "in al,0A1h; and al,0FEh; out 0A1h,al; l: call counted; call frame; jmp l;" +
			"h: push ax; mov al,0Ch; out 70h,al; in al,71h; mov al,20h; out 0A0h,al; pop ax; jmp alone", 64},
		"its seconds, by the BIOS": {"l: mov ah,2; int 1Ah; cmp dh,[last]; je l; mov [last],dh; call frame; jmp l", 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := inspectFor(t, assemble(t, tt.source), inspect.Options{})
			if fps := r.Machines[3].FPS; r.PacedBy != inspect.RTC || !r.Sure || fps == nil || math.Abs(*fps/tt.fps-1) > 0.01 {
				t.Errorf("want surely the battery clock, at %g a second", tt.fps)
			}
			mustSay(t, r, "xt cannot pace it")
		})
	}
}

func TestChoice(t *testing.T) {
	const cga = "mov ax,4; int 10h; mov ax,0B800h; mov es,ax;"
	for _, tt := range testkit.Sample([]struct {
		name, source, flags string
		guess, racing       bool
	}{
		{"a CGA game", cga + "l: call frame; spin 20000; jmp l", "--machine xt --video cga", false, true},
		// 100,000 laps take the 286 0.15 s, and the 386 0.04.
		{"a heavy VGA demo", "l: call frame; spin 50000; spin 50000; jmp l", "--machine 386", true, false},
		{"a CGA game that an XT cannot keep up with", cga + "l: call tick; call frame; spin 50000; jmp l", "--machine xt --video cga", true, true},
		// 150,000 laps give the 286 four frames a second, and the 386 sixteen.
		{"text that waits for the beam against snow", "mov ax,3; int 10h; mov ax,0B800h; mov es,ax; l: spin 50000; spin 50000; spin 50000; call retrace; call frame; jmp l",
			"--machine 386", true, false},
		{"the tick", "l: call tick; call frame; jmp l", "--machine 486", false, false},
		{"the tick, on a CGA", cga + "l: call tick; call frame; jmp l", "--machine xt --video cga", false, false},
		{"the tick, with a Pentium's instruction", "l: call tick; rdtsc; call frame; jmp l", "--machine pentium", false, false},
	}, 8) {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			c := inspectFor(t, assemble(t, tt.source), inspect.Options{}).Choice
			if c.Flags() != tt.flags || c.Guess != tt.guess || c.Racing > 0 != tt.racing {
				t.Errorf("got %v, racing by %g", c, c.Racing)
			}
		})
	}
}

// The first scene lasts 2 s, at a frame a tick, and the second follows the CPU.
func TestSnapshotsOwnSceneIsJudged(t *testing.T) {
	if !testkit.Long() {
		return
	}
	t.Parallel()
	program := run.DOS(assemble(t, "mov bp,36; a: call tick; call frame; dec bp; jnz a; l: inc byte [es:0]; spin 8000; jmp l"))
	m, _ := run.New(dostest.On(t, "286"), program)
	m.RunUntil(time.Second / 10)
	r, err := inspect.Run(t.Context(), program, inspect.Options{From: m.Snapshot(nil), Length: 4 * time.Second})
	if err != nil || r.PacedBy != inspect.BIOSTick {
		t.Errorf("want the tick; got error %v, or:\n%s", err, text(r))
	}
}

// Each life is ten frames of a tick, which the XT needs two for. Then the level takes it 2 s to draw.
func TestRacingIsSeenAcrossAPause(t *testing.T) {
	t.Parallel()
	program := run.DOS(assemble(t, "mov ax,4; int 10h; mov ax,0B800h; mov es,ax; g: mov bp,10; l: call tick; call frame; spin 30000; dec bp; jnz l;"+
		"mov bp,9; d: spin 60000; dec bp; jnz d; jmp g"))
	for tenths := range time.Duration(testkit.Rounds(6)) {
		m, _ := run.New(dostest.On(t, "486"), program)
		m.RunUntil((1 + tenths) * time.Second / 10)
		if c, err := inspect.Judge(t.Context(), program, inspect.Options{From: m.Snapshot(nil)}, nil, m.Board().Model()); err != nil || math.Abs(c.Racing-2) > 0.5 {
			t.Errorf("from %v: got %v, racing by %g, and error %v", m.Now(), c, c.Racing, err)
		}
	}
}

// From a snapshot, a calibrated delay looks like any other until the keys are played from power-on too.
func TestFromASnapshot(t *testing.T) {
	if !testkit.Long() {
		return
	}
	for source, says := range map[string]string{
		waitForKey + "l: call frame; spin 8000; jmp l": "Start with --machine",
		countTick + "mov [s],si; mov [s+2],dx;" + waitForKey + "l: call frame; mov si,[s]; mov dx,[s+2];" +
			"d: sub si,1; sbb dx,0; cmp dx,-1; jne d; jmp l; s: dd 0": "measures against the timer",
	} {
		program, keys := run.DOS(assemble(t, source)), dostest.Keys(t, "300ms:a")
		m, _ := run.New(dostest.On(t, "286"), program)
		m.Schedule(keys)
		m.RunUntil(time.Second / 2)
		r, err := inspect.Run(t.Context(), program, inspect.Options{From: m.Snapshot(nil), Keys: keys, Length: length})
		if err != nil || r.PacedBy != inspect.CPU || r.Machine != "286" {
			t.Fatalf("error %v, or:\n%s", err, text(r))
		}
		mustSay(t, r, says)
	}
}
