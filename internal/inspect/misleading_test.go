//go:build !race

package inspect_test

import (
	"math"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/inspect"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
)

const misleading, bugs = "testdata/misleading/", "../check/testdata/bugs/"

// Each of these is the smallest form of something that a real game does. Its header says what.
func TestProgramsThatMislead(t *testing.T) {
	type rates map[string]float64 // by machine; 0 where it must have no figure
	for _, tt := range testkit.Sample([]struct {
		source, keys string
		pacer        inspect.Pacer
		flags        string
		fps          rates
		says         string
	}{
		{bugs + "equal", "", inspect.OwnTimer, "--machine 486", rates{"xt": 0, "386": 60}, "xt stands still"},
		{misleading + "oneoff", "1s:space", inspect.Input, "--machine 486", nil, ""},
		{misleading + "fastcrash", "", inspect.BIOSTick, "--machine 486", rates{"xt": 18.2, "pentium": 0}, "The pentium is too fast"},
		{bugs + "calibdiv", "", inspect.OwnTimer, "--machine 486", rates{"xt": 59}, ""},
		{misleading + "tooquick", "1s:space", inspect.CPU, "--machine xt --video cga", nil, "--fps 33"}, // 8000 LOOPs of 18 clocks
		{bugs + "calibwrap", "", inspect.CPU, "--machine xt", rates{"xt": 35, "286": 44, "386": 150}, ""},
		{misleading + "cgamenu", "", inspect.Input, "--machine 486", nil, ""},
		{misleading + "snow", "", inspect.CPU, "--machine xt", nil, ""},
		{misleading + "menuhides", "1s:1", inspect.CPU, "--machine xt", nil, ""},
		{misleading + "portpoll", "", inspect.CPU, "--machine xt --video cga", nil, ""},
		{misleading + "cgamenu", "1s:2", inspect.BIOSTick, "--machine 486", rates{"486": 18.2}, ""},
		{misleading + "slowstep", "", inspect.OwnTimer, "--machine 486", nil, "on every machine"},
	}, 4) {
		t.Run(path.Base(tt.source), func(t *testing.T) {
			t.Parallel()
			r := inspectFor(t, dostest.File(t, "a.com", nasm.File(t, tt.source+".asm")), inspect.Options{Keys: dostest.Keys(t, tt.keys)})
			if r.PacedBy != tt.pacer || !r.Sure && tt.pacer != inspect.Input || r.Choice.Flags() != tt.flags {
				t.Errorf("want surely %s, and %s", tt.pacer, tt.flags)
			}
			for _, row := range r.Machines {
				switch want, known := tt.fps[row.Machine]; {
				case !known:
				case want == 0 && (row.FPS != nil || row.RelativeSpeed != nil || row.Note == nil), want > 0 && (row.FPS == nil || math.Abs(*row.FPS/want-1) > 0.05):
					t.Errorf("want %g frames a second on the %s", want, row.Machine)
				}
			}
			mustSay(t, r, tt.says)
		})
	}
}

// One frame in 64 is over budget on the XT, whether the wait halts or polls.
func TestInspectAndCompareAgreeOnLateFrames(t *testing.T) {
	testkit.OnlyLong(t)
	var busy []float64
	for _, name := range []string{"clean", "hlt"} {
		file, options := dostest.File(t, "a.com", nasm.File(t, bugs+name+".asm")), inspect.Options{Length: 4 * time.Second}
		row := inspectFor(t, file, options).Machines[0]
		outcomes, err := inspect.Compare(t.Context(), run.DOS(file), options, []run.Settings{dostest.On(t, "xt"), dostest.On(t, "486")})
		if xt := outcomes[0]; err != nil || *xt.Late != 3 || *row.LateFrames != 3 || *outcomes[1].Late != 0 || math.Abs(xt.FPS-*row.FPS) > 0.1 {
			t.Errorf("%s: compare has %d late at %g a second, and inspect %d at %g; want 3 of about 210", name, *xt.Late, xt.FPS, *row.LateFrames, *row.FPS)
		}
		busy = append(busy, outcomes[0].Busy)
	}
	if math.Abs(busy[0]-busy[1]) > 0.02 {
		t.Errorf("polling and halting keep the XT busy for %v of the time", busy)
	}
}

func TestNamedMachineAndDivisor(t *testing.T) {
	settings := dostest.On(t, "286")
	settings.Divisor = 19886
	r := inspectFor(t, assemble(t, "l: call tick; call frame; jmp l"), inspect.Options{
		Settings: settings, DivisorFrom: "retro.toml:2", Shown: []string{"286"}, Length: length,
	})
	if r.Machine != "286" || len(r.Machines) != 1 || math.Abs(*r.Machines[0].FPS-60) > 0.5 || strings.Contains(r.Advice, "no flags") {
		t.Error("want only the 286, at 60 frames a second, and a warning")
	}
	mustSay(t, r, "3.30 times too fast", "retro.toml:2")
}

func TestOtherShapes(t *testing.T) {
	const cga, ticking = "mov ax,4; int 10h; mov ax,0B800h; mov es,ax;", "l: call tick; call frame; jmp l"
	for _, tt := range testkit.Sample([]struct {
		name, source, keys string
		pacer              inspect.Pacer
		says               string
	}{
		{"a short life, and then a prompt that blinks", cga + waitForKey + "mov di,40; f: mov word [es:di],-1; spin 8000; call keys; mov word [es:di],0;" +
			"add di,80; cmp di,8000; jb f; b: mov bp,9; w: call tick; call keys; dec bp; jnz w; not word [es:0]; jmp b", "1s:space", inspect.CPU, "--machine xt"},
		{"a level drawn in two layers, for 4 s", "mov bp,2; p: xor di,di; r: spin 20000; mov ax,bp; mov cx,64; rep stosb; call keys; cmp di,64000; jb r;" +
			"dec bp; jnz p;" + ticking, "", inspect.BIOSTick, ""},
		{"a snake that erases its tail ten frames later", "xor di,di; l: mov byte [es:di+10],2; mov byte [es:di],0; inc di; spin 20000; call keys; cmp di,150; jb l;" +
			waitForKey + "ret", "", inspect.CPU, ""},
		{"a step every 2 s, redrawn flat out", "l: mov al,10; call box; call keys; xor ah,ah; int 1Ah; sub dx,[last]; cmp dx,36; jb l; add word [last],36;" +
			"xor al,al; call box; add word [x],8; jmp l", "", inspect.BIOSTick, "on every machine"},
		{"a spinner in the wait for the tick", cga + "l: inc word [es:7000]; call keys; xor ah,ah; int 1Ah; cmp dx,[last]; je l; mov [last],dx;" +
			"xor al,al; call box; inc word [x]; mov al,14; call box; jmp l", "", inspect.BIOSTick, "on every machine"},
		{"a delay of two loops, measured at the start", "call tick; call tick; xor si,si; push ds; mov ds,si; mov bx,[46Ch]; c: spin 50; inc si; cmp bx,[46Ch]; je c; pop ds;" +
			"l: call frame; mov bp,si; d: spin 50; dec bp; jnz d; jmp l", "", inspect.CPU, "Choose the machine before it starts"},
		{"a measurement that wraps on the Pentium", "call tick; call tick; xor si,si; push ds; mov ds,si; mov bx,[46Ch]; c: mov cx,50; i: dec cx; jnz i; inc si; cmp bx,[46Ch]; je c;" +
			"pop ds; shr si,1; l: call frame; mov bp,si; d: mov cx,50; e: dec cx; jnz e; dec bp; jnz d; jmp l", "", inspect.CPU, "fails on the pentium"},
		{"get ready", waitForKey + title + waitForKey + ticking, "1s:a", inspect.BIOSTick, "enter was pressed"},
		{"a count that wraps from the 386 on", "call tick; call tick; xor si,si; push ds; mov ds,si; mov bx,[46Ch]; c: inc si; jz $; cmp bx,[46Ch]; je c; pop ds;" +
			ticking, "", inspect.BIOSTick, "use --machine 286 or slower"},
		{"a CGA game on the retrace, which an XT misses", cga + "l: call retrace; call frame; spin 6000; jmp l", "", inspect.Retrace, "needs no flags"},
		{"a step each half second, with a redraw in every lap", "l: mov al,10; call box; call keys; xor ah,ah; int 1Ah; sub dx,[last]; cmp dx,9; jb l; add word [last],9;" +
			"xor al,al; call box; add word [x],8; jmp l", "", inspect.BIOSTick, "draws again as often as it can"},
		{"a sprite that races round a short track, under a large clock", "l: mov di,[x]; mov byte [es:di+800],0; inc di; and di,31; mov [x],di; mov byte [es:di+800],2;" +
			"call keys; xor ah,ah; int 1Ah; mov al,dl; mov cx,80; xor di,di; rep stosb; spin 2000; jmp l", "", inspect.CPU, ""},
		{"a spinner in text, and a step three times a second", "mov ax,3; int 10h; mov ax,0B800h; mov es,ax; l: inc byte [es:158]; call keys; xor ah,ah; int 1Ah;" +
			"sub dx,[last]; cmp dx,6; jb l; add word [last],6; call frame; jmp l", "", inspect.BIOSTick, ""},
		{"music beside the retrace", "hook 8,music; timer 36h,1705; l: call retrace; call frame; jmp l", "", inspect.Retrace, "music runs on the timer at 700 Hz"},
	}, 7) {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			r := inspectFor(t, assemble(t, tt.source), inspect.Options{Keys: dostest.Keys(t, tt.keys)})
			if r.PacedBy != tt.pacer || !r.Sure {
				t.Errorf("want surely %s", tt.pacer)
			}
			mustSay(t, r, tt.says)
		})
	}
}

func TestABlinkingPromptIsNoPlay(t *testing.T) {
	r := inspectFor(t, assemble(t, "l: not word [es:0]; spin 30000; call keys; jmp l"), inspect.Options{Length: time.Second})
	if r.PacedBy != inspect.Input || r.Choice.Flags() != "--machine 486" {
		t.Error("want input, and the 486")
	}
}

func TestWhatJudgeMayChange(t *testing.T) {
	const cga = "mov ax,4; int 10h; mov ax,0B800h; mov es,ax;"
	const measure = "call tick; call tick; xor si,si; push ds; mov ds,si; mov bx,[46Ch]; c: spin 50; inc si; cmp bx,[46Ch]; je c; pop ds;"
	for _, tt := range testkit.Sample([]struct {
		name, source string
		at           time.Duration // when a key is pressed, after which it is judged
		machine      string
	}{
		{"a racing set-up screen, before a game in VGA graphics", cga + "m: inc word [es:0]; spin 5000; mov ah,1; int 16h; jz m; xor ah,ah; int 16h;" +
			"cmp al,'3'; jne m; mov ax,13h; int 10h; l: call tick; jmp l", 0, "486"},
		{"a racing game that will not start on an 8086", cga + "push sp; pop ax; cmp ax,sp; je l; int 20h; l: call frame; spin 9000; jmp l", 0, "286"},
		{"a racing game with a clock on the screen", cga + "l: call frame; xor ah,ah; int 1Ah; mov [es:7000],dx; spin 9000; jmp l", 0, "xt"},
		{"a game on the retrace, which an XT misses", cga + "l: call retrace; call frame; spin 6000; jmp l", 0, "486"},
		{"a game on every third retrace, far too heavy for an XT", cga + "l: call retrace; call retrace; call retrace; call frame; spin 20000; jmp l", 0, "486"},
		// A VGA's retrace lasts 64 µs. Its 40 LOOPs take an XT 150 and the 486 only 4, so only the XT has to wait for another.
		{"a game that draws twice in a retrace, against flicker", cga + "l: call retrace; spin 40; mov dx,3DAh; w: in al,dx; test al,8; jz w;" +
			"call frame; jmp l", 0, "xt"},
		{"a racing game in which 1 asks whether to quit", cga + "mov di,4000; mov cx,2000; mov ax,-1; rep stosw; l: inc word [es:0]; spin 9000; mov ah,1; int 16h; jz l;" +
			waitForKey + "cmp al,'1'; jne l;" + cga + "q:" + waitForKey + "jmp q", 0, "xt"},
		{"a calibrated delay, long after it was measured", cga + measure + "t: mov cx,200; u: add [seed],cx; loop u; mov ah,1; int 16h; jz t; shr si,1;" +
			"l: call frame; mov bp,si; d: spin 50; dec bp; jnz d; jmp l", 12 * time.Second, "486"},
	}, 4) {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			program, keys := run.DOS(assemble(t, tt.source)), dostest.Keys(t, tt.at.String()+":a")
			m, _ := run.New(dostest.On(t, "486"), program)
			m.Schedule(keys)
			m.RunUntil(tt.at + time.Second/5)
			home := m.Board().Model()
			j, err := inspect.Judge(t.Context(), program, inspect.Options{From: m.Snapshot(nil), Keys: keys, Length: time.Second}, nil, home)
			if !j.Sure {
				j.Model = home
			}
			if err != nil || j.Model.Name != tt.machine {
				t.Errorf("it ends on the %s, with error %v; want the %s", j.Model.Name, err, tt.machine)
			}
		})
	}
}
