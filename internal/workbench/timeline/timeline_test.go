package timeline

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/testkit/dostest"
)

const ms = time.Millisecond

func trace(t *testing.T, o session.Options, from, to time.Duration) (events []*Event, m *run.Machine) {
	t.Helper()
	s, err := session.New(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	Trace(t.Context(), s, from, to, func(e *Event) { events = append(events, e) }, func() bool { return true })
	return events, s.Machine()
}

func TestTracingChangesNothingAndMissesNoTick(t *testing.T) {
	programs := catalog.Games()
	for _, example := range examples.All() {
		file, _ := examples.Find(example.Name)
		programs = append(programs, run.DOS(file))
	}
	const length, script = 700 * ms, "500ms:left"
	for _, program := range programs {
		for _, model := range []string{"xt", "386"} {
			settings := program.Defaults
			settings.Model = dostest.On(t, model).Model
			events, traced := trace(t, session.Options{Program: program, Settings: settings, Keys: dostest.Keys(t, script)}, 0, length)
			plain := dostest.Run(t, program, settings, script, length)
			if a, b := traced.Status(), plain.Status(); traced.Hash() != plain.Hash() || a.Now != b.Now || a.Idle != b.Idle {
				t.Errorf("%s on the %s ends differently when it is traced", program.Name, model)
			}
			counts := map[Kind]int64{}
			for _, e := range events {
				counts[e.Kind]++
			}
			if s := plain.Status(); counts[Zero] != s.Ticks || counts[Lost] != s.Lost || counts[Frame] != s.Game.Frames {
				t.Errorf("%s on the %s: %v traced, of %d ticks, %d lost and %d frames", program.Name, model, counts, s.Ticks, s.Lost, s.Game.Frames)
			}
			if !slices.IsSortedFunc(events, func(a, b *Event) int { return int(a.At - b.At) }) {
				t.Errorf("%s on the %s: the events are out of order", program.Name, model)
			}
			checkNesting(t, program.Name, events)
		}
	}
}

// checkNesting holds the spans of each lane to lying inside or after each other, or Perfetto drops them.
func checkNesting(t *testing.T, name string, events []*Event) {
	var open [len(laneNames)][]*Event
	for _, e := range events {
		if stack := &open[e.lane()]; e.isSpan() {
			*stack = slices.DeleteFunc(*stack, func(outer *Event) bool { return outer.End <= e.At })
			if n := len(*stack); n > 0 && e.End > (*stack)[n-1].End {
				t.Fatalf("%s: %s at %v outlasts %s", name, e.Name(), e.At, (*stack)[n-1].Name())
			}
			*stack = append(*stack, e)
		}
	}
}

// hooked is a program that points INT 8 at a handler, and then runs its main part.
func hooked(t *testing.T, main, handler string) session.Options {
	source := "org 100h; mov ax,3508h; int 21h; mov [old],bx; mov [old+2],es; mov ax,2508h; mov dx,handler; int 21h;" +
		main + "; idle: hlt; jmp idle; handler: " + handler + "; old: dd 0; count: dw 0"
	return session.Options{Program: run.DOS(dostest.File(t, "T.COM", dostest.Assemble(t, source))), Settings: dostest.On(t, "286")}
}

func TestStory(t *testing.T) {
	const (
		eoi   = "push ax; mov al,20h; out 20h,al; pop ax; iret"
		sleep = "mov al,34h; out 43h,al; xor al,al; out 40h,al; out 40h,al;" // in mode 2, a request stands for a whole tick
	)
	for _, tt := range []struct {
		name, main, handler string
		at                  time.Duration
		want                string // parts of the story, in order
	}{
		{"a chain by a call", "", "inc word [cs:count]; pushf; call far [cs:old]; iret", 100 * ms,
			"reaches zero, which ends tick 2|IRQ 0|need not wait|INT 08h, and runs the program's|inc word ptr cs:[|moves to 2. It may|pushf|" +
				"chains to the BIOS's|BIOS count at 0040:006C moves to 2|int 0x1c|INT 1Ch runs the BIOS's|out 0x20, al|EOI|iret|iret|No frame"},
		{"a chain by a jump", "", "jmp far [cs:old]", 100 * ms, "program's handler|jmp far|chains to the BIOS's|EOI|iret"},
		{"a jump's target", "", "jmp short on; nop; on:" + eoi, 100 * ms, "jmp 0x011b|:011B  push ax"},
		{"masked", "in al,21h; or al,1; out 21h,al", eoi, 100 * ms, "waits 54.93 ms: IRQ 0 is masked|Tick 2 is lost"},
		{"no EOI", "", "iret", 100 * ms, "has not sent its EOI|Tick 2 is lost"},
		{"interrupts off", sleep + "cli; l: in al,20h; test al,1; jz l; mov cx,999; loop $; sti", eoi, 10 * ms, "The 8259 waits|interrupts off|INT 08h|EOI"},
		{"a long handler", "", "push cx; mov cx,30000; loop $; pop cx;" + eoi, 100 * ms, " ms.|loop|more, and then|not listed past|EOI|iret"},
		{"music", "", "mov dx,388h; mov al,0B2h; out dx,al; inc dx; mov al,31h; out dx,al; mov dl,88h; times 35 in al,dx;" + eoi, 100 * ms,
			"INT 08h|writes 31h to the FM chip's register B2h: voice 3's key is down|and 37 more|EOI"},
		{"the card's interrupt", "mov ax,250Fh; mov dx,card; int 21h; in al,21h; and al,7Fh; out 21h,al; call hush; jmp idle;" +
			"hush: mov dx,22Ch; mov al,80h; out dx,al; mov al,99; out dx,al; mov al,0; out dx,al; ret; card: mov dx,22Eh; in al,dx; call hush;" + eoi, eoi, 100 * ms,
			"pass on IRQ 0|raises IRQ 7|INT 0Fh, and runs the program's|acknowledges|writes 80h to the Sound Blaster's DSP|writes 63h|pass on IRQ 7"},
		{"a frame", "mov ax,0B800h; mov es,ax; l: hlt; inc word [es:0]; jmp l", eoi, 100 * ms, "EOI|draws a frame|2 writes|The beam starts|bottom"},
	} {
		events, _ := trace(t, hooked(t, tt.main, tt.handler), tt.at, tt.at+200*ms)
		path := Follow(events, tt.at)
		var story strings.Builder
		path.Tell(&story)
		rest := story.String()
		for part := range strings.SplitSeq(tt.want, "|") {
			var found bool
			if _, rest, found = strings.Cut(rest, part); !found {
				t.Errorf("%s: %q is missing or out of place in\n%s", tt.name, part, &story)
				break
			}
		}
		checkNesting(t, tt.name, events)
	}
}

func TestTimesOfAGoGame(t *testing.T) {
	program, _ := run.Game("slow", run.GameConfig{}, func(g *guest.Guest) error {
		g.Frames(func(time.Duration) bool { g.Board().WorkFor(60 * ms); return true })
		return nil
	})
	events, _ := trace(t, session.Options{Program: program, Settings: program.Defaults}, 0, 500*ms)
	path := Follow(events, 200*ms)
	const period = 65536 * 88 * time.Microsecond / 105
	if (path.Tick.At-4*period).Abs() > 10 || !path.Frame.Bad || (path.Frame.End-path.Frame.At-60*ms).Abs() > ms/10 {
		t.Errorf("tick 4 is at %v, and its frame is %+v", path.Tick.At, path.Frame)
	}
	// 400 of a VGA's lines of 31.78 µs, from the top of one of its frames of 449.
	if shown := path.Shown; shown.At < path.Frame.End || shown.At > path.Frame.End+14269*time.Microsecond || (shown.End-shown.At-12711*time.Microsecond).Abs() > 10*time.Microsecond {
		t.Errorf("the frame ends at %v, and is shown from %v to %v", path.Frame.End, shown.At, shown.End)
	}

	var picture strings.Builder
	if err := WriteSVG(&picture, "<a\x1b&>", events, 0, 500*ms, &path); err != nil {
		t.Fatal(err)
	}
	var page struct {
		Text []string `xml:"text"`
	}
	err := xml.Unmarshal([]byte(picture.String()), &page)
	for _, want := range []string{"<a\uFFFD&>", "late", "EOI", "game clock"} {
		if !slices.Contains(page.Text, want) {
			t.Errorf("the SVG lacks %q (%v)", want, err)
		}
	}
}

func TestHandlersThatNeverReturnAreNotKeptForEver(t *testing.T) {
	events, _ := trace(t, hooked(t, "", "mov al,20h; out 20h,al; sti; jmp idle"), 0, 3*time.Second)
	open := slices.DeleteFunc(events, func(e *Event) bool { return e.End != clock.Never })
	if len(open) == 0 || len(open) > deepest {
		t.Errorf("%d spans are open", len(open))
	}
}
