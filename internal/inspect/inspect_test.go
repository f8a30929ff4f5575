package inspect_test

import (
	"context"
	"errors"
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/inspect"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/dostest"
)

// length is shorter than the default, to keep the tests quick.
const length = 2 * time.Second

// assemble builds a program whose instructions are separated by semicolons.
func assemble(t *testing.T, source string) *dos.File {
	t.Helper()
	if !strings.HasPrefix(source, "org") {
		source = `%include "game.inc";` + source
	}
	return dostest.File(t, "test.com", dostest.Assemble(t, source))
}

func inspectFile(t *testing.T, file *dos.File, keys string) *inspect.Report {
	t.Helper()
	options := inspect.Options{Keys: dostest.Keys(t, keys), Length: length}
	if keys != "" {
		options.Length += options.Keys[len(options.Keys)-1].At
	}
	return inspectFor(t, file, options)
}

func inspectFor(t *testing.T, file *dos.File, options inspect.Options) *inspect.Report {
	t.Helper()
	report, err := inspect.Run(t.Context(), run.DOS(file), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("\n" + text(report))
		}
	})
	return report
}

// spareTheRaceDetector skips a program that keeps the CPU busy, which it would make take minutes.
func spareTheRaceDetector(t *testing.T, busy bool) {
	t.Helper()
	if info, ok := debug.ReadBuildInfo(); busy && ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("too slow under the race detector")
	}
}

func text(r *inspect.Report) string {
	var out strings.Builder
	r.Print(&out)
	return out.String()
}

func mustSay(t *testing.T, r *inspect.Report, phrases ...string) {
	t.Helper()
	said := strings.Join(strings.Fields(text(r)), " ")
	for _, phrase := range phrases {
		if !strings.Contains(said, phrase) {
			t.Errorf("the report does not say %q", phrase)
		}
	}
}

// checkSpeeds holds the 286 and up to one speed or, if they are not steady, each machine to well above the last.
func checkSpeeds(t *testing.T, r *inspect.Report, steady bool) {
	t.Helper()
	var speeds []float64
	for _, row := range r.Machines {
		if row.RelativeSpeed != nil {
			speeds = append(speeds, *row.RelativeSpeed)
		}
	}
	if len(speeds) < 4 || speeds[0] != 1 {
		t.Fatalf("speeds %v: want at least four, starting from 1", speeds)
	}
	for i := len(speeds) - 3; i < len(speeds); i++ {
		if step := speeds[i] / speeds[i-1]; steady && math.Abs(step-1) > 0.1 || !steady && step < 1.5 {
			t.Errorf("speeds %v: want steady %v", speeds, steady)
		}
	}
}

func TestExamples(t *testing.T) {
	for _, tt := range testkit.Sample([]struct {
		name    string
		pacer   inspect.Pacer
		divisor clock.Divisor
	}{
		{"delay", inspect.CPU, 65536},
		{"unpaced", inspect.CPU, 65536},
		{"biostick", inspect.BIOSTick, 65536},
		{"timer30", inspect.OwnTimer, 39772},
		{"elapsed", inspect.OwnTimer, 1193},
		{"vsync", inspect.Retrace, 65536},
	}, 4) {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			spareTheRaceDetector(t, tt.name == "unpaced" || tt.name == "delay" || tt.name == "elapsed")
			file, _ := examples.Find(tt.name)
			r := inspectFile(t, file, "")
			if r.PacedBy != tt.pacer || !r.Sure || r.Divisor != tt.divisor {
				t.Errorf("want surely %s with divisor %d", tt.pacer, tt.divisor)
			}
			checkSpeeds(t, r, tt.pacer != inspect.CPU)
			mustSay(t, r, "kept right", "as it found them", "none lost")
		})
	}
}

const (
	seedByPort = "in al,40h; add [seed],al; in al,40h; add [seed+1],al;"
	waitForKey = "xor ah,ah; int 16h;"
	title      = "xor di,di; mov cx,64000; mov al,9; rep stosb;"
	// redrawByTime moves 30 pixels for 256 counts of [now], and draws again as often as it can.
	redrawByTime = "l: xor al,al; call box; mov ax,30; mul word [now]; mov [x],ah; mov al,14; call box; spin 300; jmp l"
	// keepTick is a handler for divisor 8192 that passes one tick in eight to the BIOS.
	keepTick = "h: add word [cs:seed],8192; jnc alone; jmp chain"
	// countTick leaves in DX:SI how often a short loop goes round in one tick.
	countTick = "call tick; call tick; push ds; xor ax,ax; mov ds,ax; mov bx,[46Ch]; xor si,si; xor dx,dx;" +
		"c: add si,1; adc dx,0; cmp bx,[46Ch]; je c; pop ds;"
)

func TestVerdicts(t *testing.T) {
	spareTheRaceDetector(t, true)
	const steady, varies = true, false
	for _, tt := range testkit.Sample([]struct {
		name, source, keys string
		pacer              inspect.Pacer
		steady             bool
		says               string
	}{
		{"the clock read once as a seed", "xor ah,ah; int 1Ah; mov [seed],dx; l: call star; spin 2000; jmp l", "", inspect.CPU, varies, "--machine xt"},
		{"the clock read every frame for chance", "l: mov ah,2Ch; int 21h; xor [seed],dx; call star; spin 2000; jmp l", "", inspect.CPU, varies, ""},
		{"port 40h as a random number", "l:" + seedByPort + "call star; spin 2000; jmp l", "", inspect.CPU, varies, ""},
		{"a timer hooked only for music", "hook 8,music; timer 0B6h,0; timer 36h,8192; l: call frame; spin 8000; jmp l", "", inspect.CPU, varies, "145.7 Hz"},
		{"a clock drawn by a handler", "hook 1Ch,h; l: call frame; spin 8000; jmp l; h: push ds; mov ax,0A000h; mov ds,ax; inc byte [60000]; pop ds; iret",
			"", inspect.CPU, varies, ""},
		{"a clock drawn every frame", "l: mov ah,2Ch; int 21h; mov [es:60000],dh; call frame; spin 8000; jmp l", "", inspect.CPU, varies, ""},
		{"one retrace awaited at the start", "call retrace; l: call frame; spin 8000; jmp l", "", inspect.CPU, varies, ""},
		{"a delay calibrated at the start", countTick + "mov [s],si; mov [s+2],dx; l: call frame; mov si,[s]; mov dx,[s+2];" +
			"d: sub si,1; sbb dx,0; cmp dx,[m]; jne d; jmp l; align 4; s: dd 0; m: dw -1", "", inspect.CPU, steady, "measures against the timer"},
		{"80186 instructions", "l: shl ax,3; call frame; spin 8000; jmp l", "", inspect.CPU, varies, "needs a 286 or later, for the instruction at 0800:"},
		{"a game behind a title", title + waitForKey + "l: call frame; spin 8000; jmp l", "1s:space", inspect.CPU, varies, ""},
		{"a screen painted over in one colour", "l: mov al,9; stosb; and di,3; spin 2000; jmp l", "", inspect.CPU, varies, "stands still"},
		{"a game that ends", "mov bp,200; l: call frame; spin 8000; dec bp; jnz l; ret", "", inspect.CPU, varies, ""},

		{"INT 1Ch", "hook 1Ch,count1C; l: call counted; call frame; jmp l", "", inspect.BIOSTick, steady, "a handler on INT 1Ch"},
		{"INT 8 at the standard rate", "hook 8,chain; timer 36h,0; l: call counted; call frame; jmp l", "", inspect.BIOSTick, steady, "every time"},
		{"HLT", "l: hlt; call frame; jmp l", "", inspect.BIOSTick, steady, "halting"},
		{"DOS time", "l: mov ah,2Ch; int 21h; cmp dx,[last]; je l; mov [last],dx; call frame; jmp l", "", inspect.BIOSTick, steady, "for the time"},
		{"40:6C", "l: push ds; xor ax,ax; mov ds,ax; mov ax,[46Ch]; w: cmp ax,[46Ch]; je w; pop ds; call frame; jmp l", "", inspect.BIOSTick, steady, "BIOS's data"},
		{"the tick, with chance from port 40h", "l: call tick;" + seedByPort + "call star; jmp l", "", inspect.BIOSTick, steady, ""},
		{"the tick and then the retrace", "l: call tick; call retrace; call frame; jmp l", "", inspect.BIOSTick, steady, ""},
		{"one blinking pixel on a full screen", title + "l: call tick; not byte [es:0]; jmp l", "", inspect.BIOSTick, steady, ""},
		{"a game that ends in a pause and a new title", "g: mov bp,12; l: call tick;" + seedByPort + "call star; dec bp; jnz l; mov bp,12; p: call tick; dec bp; jnz p;" +
			"mov cx,900; s: call star; loop s; jmp g", "", inspect.BIOSTick, steady, ""},
		{"all drawn by a handler", "hook 1Ch,h; jmp $; h: push ds; mov ax,0A000h; mov ds,ax; inc byte [0]; pop ds; iret", "", inspect.BIOSTick, steady, ""},
		{"a wait with nothing shown", "org 100h; mov bp,25; l: hlt; dec bp; jnz l; ret", "", inspect.BIOSTick, steady, ""},
		{"the tick, kept beside music on a faster timer", "hook 8,h; timer 36h,8192; l: call tick; call frame; jmp l;" + keepTick,
			"", inspect.BIOSTick, steady, "keeps the BIOS's tick"},
		{"the kept tick, read at 40:6C", "hook 8,h; timer 36h,8192; l: push ds; xor ax,ax; mov ds,ax; mov ax,[46Ch]; w: cmp ax,[46Ch]; je w; pop ds; call frame; jmp l;" + keepTick,
			"", inspect.BIOSTick, steady, "keeps the BIOS's tick"},
		{"elapsed ticks, on a screen cleared flat out", "l: xor ah,ah; int 1Ah; mov [x],dx; xor di,di; xor ax,ax; mov cx,2000; rep stosw; mov al,14; call box; jmp l",
			"", inspect.BIOSTick, steady, ""},
		{"quit by the last key", "l: call tick; call frame; jmp l", "2s:esc", inspect.BIOSTick, steady, ""},

		{"elapsed time, drawn flat out", "hook 8,alone; timer 36h,4661;" + redrawByTime, "", inspect.OwnTimer, steady, "divisor 4661"},
		{"elapsed time, drawn at the retrace", "hook 8,alone; timer 36h,4661; l: call retrace; xor al,al; call box; mov ax,30; mul word [now]; mov [x],ah;" +
			"mov al,14; call box; jmp l", "", inspect.OwnTimer, steady, ""},
		{"its own count, asking the BIOS the time as it waits", "hook 8,h; timer 36h,8192; l: xor ah,ah; int 1Ah; mov ax,[now]; cmp ax,[last]; je l;" +
			"mov [last],ax; call frame; jmp l;" + keepTick, "", inspect.OwnTimer, steady, "and follows it"},
		{"counter 2's output, which the XT has on another port", "mov al,1; out 61h,al; l: timer 0B0h,30000; w: in al,61h; test al,20h; jz w; call frame; jmp l",
			"", inspect.OwnTimer, steady, "xt stands still"},
		{"latch polling", "timer 34h,0; l: call latch; mov bx,[last]; sub bx,ax; cmp bx,20000; jb l; sub word [last],20000; call frame; jmp l",
			"", inspect.OwnTimer, steady, "reads the count"},
		{"counter 2 as a stopwatch", "mov al,1; out 61h,al; l: timer 0B0h,30000; w: mov al,80h; out 43h,al; in al,42h; in al,42h; cmp al,80h; jb w; call frame; jmp l",
			"", inspect.OwnTimer, steady, "counter 2"},
		{"a one-shot set every frame", "hook 8,alone; l: timer 30h,23864; hlt; call frame; jmp l", "", inspect.OwnTimer, steady, "mode 0, count 23864 ("},

		{"the retrace, with music on the timer", "hook 8,music; timer 36h,8192; l: call retrace; call frame; jmp l", "", inspect.Retrace, steady, ""},
		{"a palette that cycles", "l: call retrace; mov dx,3C9h; inc bx; mov al,bl; out dx,al; jmp l", "", inspect.Retrace, steady, ""},
		{"INT 15h", "l: mov ah,86h; xor cx,cx; mov dx,30000; int 15h; call frame; jmp l", "", inspect.BIOSWait, steady, "no timed wait"},

		{"a title", title + waitForKey + "l: call frame; jmp l", "", inspect.Input, steady, "--keys"},
		{"a title with music", "hook 8,music; timer 36h,8192;" + waitForKey + "ret", "", inspect.Input, steady, ""},
		{"polling for a key", "l: call keys; jmp l", "", inspect.Input, steady, ""},
		{"halting between looks for a key", "l: hlt; call keys; jmp l", "", inspect.Input, steady, ""},
		{"polling for a key, with a fast timer", "hook 8,alone; timer 36h,1193; l: call keys; jmp l", "", inspect.Input, steady, ""},
		{"a move for each key", "l: mov ah,8; int 21h; call frame; jmp l", "200ms:a,400ms:a,600ms:a", inspect.Input, steady, ""},
	}, 12) {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			r := inspectFile(t, assemble(t, tt.source), tt.keys)
			if r.PacedBy != tt.pacer || !r.Sure {
				t.Errorf("want surely %s", tt.pacer)
			}
			checkSpeeds(t, r, tt.steady)
			mustSay(t, r, tt.says)
		})
	}
}

func TestUnsure(t *testing.T) {
	if !testkit.Long() {
		return
	}
	spareTheRaceDetector(t, true)
	for name, tt := range map[string]struct {
		source string
		pacer  inspect.Pacer
		says   string
	}{
		"exits at once":                    {"org 100h; mov ah,2; mov dl,'x'; int 21h; ret", inspect.Unknown, "exits at once"},
		"sets a mode and exits":            {"call frame; mov ax,3; int 10h; ret", inspect.Unknown, "exits at once"},
		"hangs":                            {"jmp $", inspect.Unknown, "hung"},
		"ticks with nothing shown":         {"l: call tick; call keys; jmp l", inspect.BIOSTick, "not sure"},
		"its own timer with nothing shown": {"hook 8,alone; timer 36h,11932; l: call counted; call keys; jmp l", inspect.OwnTimer, "on every machine"},
		"a delay with nothing shown":       {"l: spin 8000; call keys; jmp l", inspect.CPU, "looks at the keyboard"},
		"too few steps to time":            {"l: mov bp,60; w: call tick; dec bp; jnz w; call frame; jmp l", inspect.BIOSTick, "a longer --for"},
		// On the 486 the loops take 64 ms, and the wait 31.
		"half a delay and half a wait": {"l: mov bp,12; d: spin 50000; dec bp; jnz d; mov ah,86h; mov dx,31000; int 15h; call frame; jmp l", inspect.CPU, "not sure"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := inspectFile(t, assemble(t, tt.source), "")
			if r.PacedBy != tt.pacer || r.Sure {
				t.Errorf("want %s, unsure", tt.pacer)
			}
			mustSay(t, r, tt.says)
		})
	}
}

// The 486 takes 0.69 s over these loops, and the XT 25 s: longer than a trial.
func TestProgramThatOnlyEnds(t *testing.T) {
	if !testkit.Long() {
		return
	}
	spareTheRaceDetector(t, true)
	program := run.DOS(assemble(t, "org 100h; mov bp,100; xor cx,cx; l: loop l; dec bp; jnz l; ret"))
	r, err := inspect.Run(t.Context(), program, inspect.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// A LOOP takes the XT 18 clocks, and the 486 takes 7.
	const want = 18 * 66e6 / 7 / 4_772_727
	if got := r.Machines[3].RelativeSpeed; r.PacedBy != inspect.CPU || got == nil || math.Abs(*got/want-1) > 0.01 {
		t.Errorf("want the CPU, and the 486 %.1f times as fast as the XT:\n%s", want, text(r))
	}
}

func TestTimerAbuse(t *testing.T) {
	const loop = "l: call counted; call frame; jmp l"
	for _, tt := range []struct {
		name, source string
		chains       board.Chaining
		gain         float64 // of the BIOS clock, in seconds a second
	}{
		{"four times too fast", "hook 8,chain; timer 36h,16384;" + loop, board.ChainsAlways, 3},
		{"stopped", "hook 8,alone; timer 36h,16384;" + loop, board.ChainsNever, -1},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			r := inspectFile(t, assemble(t, tt.source), "")
			if r.ChainsToBIOS == nil || *r.ChainsToBIOS != tt.chains || math.Abs(r.BIOSClockError-tt.gain*r.Seconds) > 0.15 {
				t.Errorf("want chaining %s and a gain of %g s a second", tt.chains, tt.gain)
			}
			if r.RestoresTimer == nil || *r.RestoresTimer {
				t.Error("it does not restore the timer")
			}
			mustSay(t, r, "left at 72.8 Hz (divisor 16384), and INT 08h is left hooked")
		})
	}
}

func TestAddressesAndLostTicks(t *testing.T) {
	// The vector is written directly, and interrupts are off until the third tick has come.
	r := inspectFile(t, assemble(t, "org 100h; mov al,34h; out 43h,al; mov al,0; out 40h,al; mov al,80h; out 40h,al;"+
		"xor ax,ax; mov es,ax; cli; mov word [es:70h],200h; mov [es:72h],cs; mov bp,3; mov bl,0FFh;"+
		"l: mov al,0; out 43h,al; in al,40h; in al,40h; cmp bl,al; mov bl,al; sbb bp,0; jnz l; sti; jmp $; times 100h-($-$$) nop; iret"), "")
	want := []board.TimerSetting{{Mode: 2, Divisor: 32768, LargestDivisor: 32768, Writes: 1, Address: board.Address{Segment: 0x800, Offset: 0x10A}}}
	r.TimerSettings[0].FirstAt = 0
	if diff := cmp.Diff(want, r.TimerSettings); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]board.Hook{{Vector: 0x1C, Handler: board.Address{Segment: 0x800, Offset: 0x200}}}, r.Hooks); diff != "" {
		t.Error(diff)
	}
	if r.TicksLost != 2 || r.RestoresTimer != nil {
		t.Error("want 2 ticks lost, and no exit seen")
	}
}

func TestMachinesThatFail(t *testing.T) {
	spareTheRaceDetector(t, true)
	t.Run("an 80186 program is not judged on the XT", func(t *testing.T) {
		r := inspectFile(t, assemble(t, "l: call tick; push 5; pop ax; call frame; jmp l"), "")
		if !r.Needs286 || r.PacedBy != inspect.BIOSTick || r.Machines[0].RelativeSpeed != nil || *r.Machines[1].RelativeSpeed != 1 {
			t.Error("want the BIOS tick, no speed for the XT, and 1 for the 286")
		}
	})
	for needs, instruction := range testkit.Named(map[string]string{"386": "movzx ax,bl", "486": "bswap ebx", "Pentium": "rdtsc"}, "386") {
		t.Run("a program for the "+needs, func(t *testing.T) {
			r := inspectFile(t, assemble(t, "l: call tick;"+instruction+"; call frame; jmp l"), "")
			mustSay(t, r, "xt cannot run it: it needs a "+needs, "286 cannot run it: it needs a "+needs, "It needs a "+needs, "paced by the BIOS tick")
		})
	}
	t.Run("a program that asks before it uses a later instruction", func(t *testing.T) {
		r := inspectFile(t, assemble(t, "push sp; pop ax; cmp ax,sp; jne l; push 5; l: call tick; call frame; jmp l"), "")
		if r.Needs286 || r.Machines[0].RelativeSpeed == nil {
			t.Error("want a speed for the XT")
		}
	})
	t.Run("an 80186 instruction on the way out", func(t *testing.T) {
		if r := inspectFile(t, assemble(t, "org 100h; xor ah,ah; int 16h; push 4C00h; pop ax; int 21h"), ""); !r.Needs286 {
			t.Error("want it to need a 286")
		}
	})
	// The loop is 4 instructions: 84,000 laps on the 386 and 330,000 on the 486, of which a third must fit 16 bits.
	t.Run("a calibration overflows", func(t *testing.T) {
		r := inspectFile(t, assemble(t, countTick+"mov ax,si; mov cx,3; div cx; l: call tick; call frame; jmp l"), "")
		mustSay(t, r, "486 stops with a divide overflow", "use --machine 386 or slower", "paced by the BIOS tick")
	})
	t.Run("no machine runs it", func(t *testing.T) {
		_, err := inspect.Run(t.Context(), run.DOS(assemble(t, "org 100h; cmove ax,bx")), inspect.Options{Length: length})
		if err == nil || !strings.Contains(err.Error(), "instruction 0F 44 at 0800:0100") {
			t.Errorf("got %v", err)
		}
	})
}

func TestCompare(t *testing.T) {
	usual, doubled := dostest.On(t, "486"), dostest.On(t, "286")
	doubled.Divisor = 32768
	file, _ := examples.Find("biostick")
	outcomes, err := inspect.Compare(t.Context(), run.DOS(file), inspect.Options{Length: length}, []run.Settings{usual, doubled})
	if err != nil || outcomes[0].Speed != 1 || math.Abs(outcomes[1].Speed-2) > 0.05 || outcomes[1].Status.Ticks != 72 {
		t.Errorf("got speeds %g and %g, and error %v: half the divisor is twice the speed", outcomes[0].Speed, outcomes[1].Speed, err)
	}
}

func TestCompareDistrustsTheXT(t *testing.T) {
	for _, source := range []string{"org 100h; push 1; pop ax; int 20h", "org 100h; movzx ax,bl; int 20h"} {
		settings := []run.Settings{dostest.On(t, "xt"), dostest.On(t, "286")}
		outcomes, err := inspect.Compare(t.Context(), run.DOS(assemble(t, source)), inspect.Options{Length: length}, settings)
		if err != nil || outcomes[0].Err == nil {
			t.Errorf("%s: the XT is said to run it (error %v)", source, err)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	file, _ := examples.Find("unpaced")
	if _, err := inspect.Run(ctx, run.DOS(file), inspect.Options{Length: inspect.MaxLength}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
