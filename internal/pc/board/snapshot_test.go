// These run on one goroutine at a time, and would take minutes under the race detector.

//go:build !race

package board_test

import (
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
)

// checkCopies copies a running program at random moments, with keys on their way in.
// Each copy, and the original, must go on as a run that was never copied does.
func checkCopies(t *testing.T, code []byte, model board.Model, length time.Duration) {
	t.Helper()
	random := rand.New(rand.NewPCG(uint64(len(code)), uint64(model.Hz)))
	original, untouched := startProgram(t, code, model, 0), startProgram(t, code, model, 0)
	apply := func(e machine.Event, to ...*run.Machine) {
		for _, m := range to {
			if err := m.Apply(e); err != nil {
				t.Fatal(err)
			}
		}
	}
	const moments = 4
	var snapshot *run.Snapshot
	for moment := range time.Duration(moments) {
		at := moment*length/moments + time.Duration(random.Int64N(int64(length/moments)>>random.IntN(12)))
		original.RunUntil(at)
		untouched.RunUntil(at)
		apply(machine.Event{Kind: machine.SetKey, Key: keys.Up, Down: moment%2 == 0}, original, untouched)
		apply(machine.Event{Kind: machine.MoveMouse, X: random.IntN(320), Y: random.IntN(200)}, original, untouched)
		apply(machine.Event{Kind: machine.MoveStick, X: random.IntN(100)}, original, untouched)
		end := (moment + 1) * length / moments
		original.Watch(end)
		untouched.Watch(end)
		if snapshot = original.Snapshot(snapshot); snapshot == nil {
			if moment == 0 && !original.Done() {
				t.Fatal("a DOS program could not be copied")
			}
			return
		}
		original.RunUntil(at + (end-at)/2) // which must not reach the snapshot
		copied := snapshot.Restore()
		all := []*run.Machine{original, untouched, copied}
		for _, m := range all {
			m.RunUntil(at + (end-at)/2)
		}
		if moment == moments-1 {
			apply(machine.Event{Kind: machine.SetMachine, Model: board.Models()[random.IntN(2)]}, all...)
		}
		var want string
		for _, m := range []*run.Machine{untouched, original, copied} {
			m.RunUntil(end)
			got := describe(m) + "\n" + m.Board().Dump()
			if m == untouched {
				want = got
			} else if got != want {
				t.Fatalf("on the %s, copied at %v (the copy: %v):\n got %s\nwant %s", model.Name, at, m == copied, got, want)
			}
		}
	}
}

func TestCopiesOfTheProbesAndExamplesGoOnAlike(t *testing.T) {
	for folder, least := range map[string]int{
		examples: 6, "../../dos/testdata/probes": 15, "../../dos/testdata/clocks": 12, "../../dos/testdata/calls": 2,
		"../../dos/testdata/cpu": 5, "../video/testdata": 15, "../../../bios/testdata/video": 3,
	} {
		for _, source := range testkit.Sample(sources(t, folder, least), 20) {
			t.Run(filepath.Base(source), func(t *testing.T) {
				t.Parallel()
				code, models := nasm.File(t, source), board.Models()
				if strings.Contains(source, "cga") {
					for i := range models {
						models[i].Video = video.CGA
					}
				}
				checkCopies(t, code, models[0], 600*time.Millisecond)
				checkCopies(t, code, models[1], 1500*time.Millisecond)
				checkCopies(t, code, models[3], 30*time.Millisecond)
			})
		}
	}
}

// These spend nearly all their time where a copy is hardest to make.
func TestCopiesMadeInsideACallGoOnAlike(t *testing.T) {
	for name, body := range testkit.Named(map[string]string{
		"a timed wait":        "mov ah,86h; xor cx,cx; mov dx,30000; int 15h",
		"the mouse":           "mov ax,1; int 33h; mov ax,0Bh; int 33h; add si,cx",
		"the stick":           "mov dx,201h; out dx,al; pulse: in al,dx; inc si; test al,1; jnz pulse",
		"the bell":            "mov ax,0E07h; int 10h",
		"a string's bell":     "mov ax,1301h; mov cx,2; mov bp,bell; xor dx,dx; mov bx,7; int 10h",
		"a mode set":          "mov ax,13h; int 10h",
		"the mouse's handler": "mov ax,0Ch; mov cx,1Fh; mov dx,heard; int 33h; mov ax,12h; int 10h; mov ax,1; int 33h; jmp $; heard: add [cs:1000h],cx; loop $; retf",
		"the battery clock":   "mov ax,8300h; mov bx,1000h; xor cx,cx; mov dx,9000; int 15h; mov al,0Ah; out 70h,al; in al,71h; add si,ax; mov ah,2; int 1Ah; add di,dx",
		"a keyboard command":  "mov al,0F2h; out 60h,al; mov ax,0305h; inc bx; int 16h; mov cx,900; loop $",
		"the planes' latches": "mov ax,0Dh; int 10h; mov ax,0A000h; mov es,ax; mov dx,3CEh; draw: inc bx; mov ah,bl; mov al,8; out dx,ax; mov al,[es:si];" +
			"mov [es:di],bh; add di,7; inc si; mov dl,0D4h; mov al,0Dh; out dx,ax; mov dl,0CEh; jmp draw",
		"a search":        "mov ah,39h; mov dx,name; int 21h; mov ah,4Eh; mov cx,10h; int 21h; mov ah,4Fh; int 21h; mov ah,3Ah; int 21h",
		"ANSI colours":    "mov ah,9; mov dx,red; int 21h; jmp again; red: db 27,'[1',59,'31mab',27,'[K',27,'[0mc$'",
		"a long REP":      "mov di,1000h; mov cx,8000h; inc ax; rep stosb",
		"printing":        "mov ah,9; mov dx,name; int 21h",
		"a line of input": "mov ah,3Fh; xor bx,bx; mov cx,1; mov dx,1000h; int 21h",
		"an open file": "mov ah,3Ch; xor cx,cx; mov dx,name; int 21h; xchg bx,ax; mov bp,200; more: inc word [1000h];" +
			"mov ah,40h; mov cx,100; mov dx,1000h; int 21h; dec bp; jnz more; mov ax,4200h; xor cx,cx; xor dx,dx; int 21h;" +
			"mov ah,3Fh; mov cx,20000; mov dx,2000h; int 21h; mov ah,3Eh; int 21h",
	}, "a timed wait", "the mouse's handler", "a mode set", "an open file") {
		t.Run(name, func(t *testing.T) {
			code := dostest.Assemble(t, "org 100h; again:;"+body+"; jmp again; bell: db 'a',7; name: db 'SAVED.DAT',0,'and more$'")
			if testkit.Long() {
				checkCopies(t, code, board.Models()[0], time.Second)
			}
			checkCopies(t, code, board.Models()[1], 1200*time.Millisecond)
		})
	}
}

// The program counts in a sector, so a write that reached another copy's disk would show.
func TestCopiesOfAFloppyGoOnAlike(t *testing.T) {
	code := dostest.Assemble(t, "org 7C00h; xor dx,dx; mov es,dx; mov bx,8000h; mov cx,2; again: mov ax,0201h; int 13h; inc word [es:bx];"+
		"mov ax,0301h; int 13h; jmp again; times 510-($-$$) db 0; dw 0AA55h")
	checkCopies(t, code, board.Models()[0], time.Second)
	checkCopies(t, code, board.Models()[1], time.Second)
}

func TestSnapshotsShareWhatHasNotChanged(t *testing.T) {
	m := startProgram(t, nasm.File(t, examples+"/timer30.asm"), board.Models()[1], 0)
	m.RunUntil(time.Second)
	snapshots := []*run.Snapshot{m.Snapshot(nil)}
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	const count = 100
	before := heap()
	for i := range count {
		m.RunUntil(m.Now() + 50*time.Millisecond)
		snapshots = append(snapshots, m.Snapshot(snapshots[i]))
	}
	if each := (heap() - before) / count; each > 100<<10 {
		t.Errorf("each snapshot of a moving box takes %d KiB, in a machine of over 1,024", each>>10)
	}
	runtime.KeepAlive(snapshots)
}

func BenchmarkSnapshot(b *testing.B) {
	m := startProgram(b, nasm.File(b, cpuBound, "-DFRAMES=65535"), board.Models()[3], 0)
	m.RunUntil(100 * time.Millisecond)
	previous := m.Snapshot(nil)
	m.RunUntil(200 * time.Millisecond)
	for name, work := range map[string]func(){
		"first": func() { m.Snapshot(nil) }, "next": func() { m.Snapshot(previous) }, "restore": func() { previous.Restore() },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
		})
	}
}
