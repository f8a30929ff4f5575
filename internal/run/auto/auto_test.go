package auto_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/auto"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
)

const (
	echo = "org 100h\nl: mov ah,1\nint 21h\njmp l"
	busy = "org 100h\nmov ax,0B800h\nmov es,ax\nl: inc word [es:0]\nmov cx,60000\nloop $\njmp l"
)

// A game is a session on a 286, which is cheap to keep busy, and its Watcher.
type game struct {
	*session.Session
	program  run.Program
	settings run.Settings
	watcher  *auto.Watcher
}

func start(t *testing.T, source, keys string) game {
	g := game{program: run.DOS(dostest.File(t, "GAME.COM", nasm.COM(t, source))), settings: dostest.On(t, "286")}
	var err error
	if g.Session, err = session.New(session.Options{Program: g.program, Settings: g.settings, Keys: dostest.Keys(t, keys), Rewind: true}); err != nil {
		t.Fatal(err)
	}
	g.watcher = auto.Watch(auto.Question{Program: g.program, Home: g.settings.Model})
	g.watcher.Look(g.Machine(), g.Log())
	return g
}

func (g game) questions(until time.Duration, answer auto.Advice) (all []auto.Question) {
	for g.Now() < until {
		g.RunUntil(g.Now() + 10*time.Millisecond)
		g.watcher.Look(g.Machine(), g.Log())
		if q := g.watcher.Ask(g.Log(), false); q != nil {
			all = append(all, *q)
			g.watcher.Hear(answer)
		}
	}
	return all
}

func TestEachKeyThatDrawsIsAskedAbout(t *testing.T) {
	var keys string
	var want, got []time.Duration
	for n := range time.Duration(40) { // more than a busy game would be given
		want = append(want, (n+1)*time.Second)
		keys += "," + want[n].String() + ":a"
	}
	for _, q := range start(t, echo, keys[1:]).questions(41*time.Second, auto.Advice{Still: true}) {
		got = append(got, q.Begin)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the questions begin at %v", got)
	}
}

func TestABusyGameEarnsItsQuestions(t *testing.T) {
	g := start(t, busy, "100s:a")
	g.questions(time.Minute, auto.Advice{})
	if later := g.questions(100*time.Second, auto.Advice{}); len(later) < 3 || len(later) > 5 {
		t.Errorf("%d questions in 40 s, want one in 10", len(later))
	}
	if !slices.ContainsFunc(g.questions(101*time.Second, auto.Advice{}), func(q auto.Question) bool { return q.Begin == 100*time.Second }) {
		t.Error("none was kept for a key")
	}
}

// The advice here is a digest of the machine that the advisor is given.
func digest(_ context.Context, q auto.Question) (auto.Advice, error) {
	from, _ := q.Scene()
	return auto.Advice{Why: string(from.Restore().Status().DOS.Output), Since: from.Now()}, nil
}

func TestAShadowSeesWhatTheRunDid(t *testing.T) {
	g := start(t, echo, "1s:a,2s:b,3s:c")
	questions := g.questions(4*time.Second, auto.Advice{})
	shadow, local := auto.Shadow{Program: g.program, Advise: digest}, 0
	advise := auto.Remote(g.settings, func(question []byte) []byte {
		answer, _ := shadow.Answer(t.Context(), question)
		return answer
	}, func(ctx context.Context, q auto.Question) (auto.Advice, error) {
		local++
		return digest(ctx, q)
	})
	check := func(i, wantLocal int) {
		t.Helper()
		if a, err := advise(t.Context(), questions[i]); err != nil || a.Why != "abc"[:i] || a.Since != questions[i].Begin || local != wantLocal {
			t.Errorf("question %d: the copy has printed %q at %v, with %d answered locally, and error %v", i, a.Why, a.Since, local, err)
		}
	}
	for _, i := range []int{0, 2, 1, 2} { // as if the run had gone back
		check(i, 0)
	}
	shadow.Program = run.DOS(dostest.File(t, "OTHER.COM", nasm.COM(t, busy)))
	check(1, 1)
}

func TestAQuestionHasTheMachineThatTheRunWasChangedTo(t *testing.T) {
	g := start(t, echo, "1s:a,2s:b,30s:c")
	g.questions(1500*time.Millisecond, auto.Advice{})
	if err := g.Apply(auto.Advice{Model: dostest.On(t, "xt").Model.WithCardsOf(g.settings.Model)}.Change(g.settings)); err != nil {
		t.Fatal(err)
	}
	shadow := auto.Shadow{Program: g.program, Advise: func(_ context.Context, q auto.Question) (auto.Advice, error) {
		from, _ := q.Scene()
		return auto.Advice{Why: from.Settings().Model.Name}, nil
	}}
	advise := auto.Remote(g.settings, func(question []byte) []byte {
		answer, _ := shadow.Answer(t.Context(), question)
		return answer
	}, digest)
	questions := g.questions(31*time.Second, auto.Advice{})
	if len(questions) != 2 { // one from a checkpoint before the change, and one from after
		t.Fatalf("%d questions about two keys", len(questions))
	}
	for _, q := range questions {
		if a, err := advise(t.Context(), q); err != nil || a.Why != "xt" {
			t.Errorf("at %v the shadow says %q, with error %v", q.Begin, a.Why, err)
		}
	}
}

func TestAReturnWaitsForItsScene(t *testing.T) {
	g := start(t, busy, "")
	g.questions(time.Second, auto.Advice{})
	if a := g.watcher.Hear(auto.Advice{HeldBack: true, Sure: true, Since: 2 * time.Second}); a.HeldBack || a.Sure {
		t.Error("it is taken a second early")
	}
	if next := g.questions(3*time.Second, auto.Advice{}); len(next) != 1 || (next[0].Begin-2*time.Second).Abs() > 100*time.Millisecond {
		t.Errorf("%d questions follow, want one about 2 s", len(next))
	}
}

func TestItIsTooLateOnceThePlayerHasSavedOrQuit(t *testing.T) {
	const save = "mov dx,name\nxor cx,cx\nmov ah,3Ch\nint 21h\n"
	for _, tt := range []struct {
		name, afterKey string
		since          time.Duration
		want           bool
	}{
		{"plays on", "", 0, false},
		{"saves", save, 0, true},
		{"quits", "ret\n", 0, true},
		{"starts a race that saves its score and exits", save + "ret\n", time.Second, false},
	} {
		g := start(t, "org 100h\nmov ah,0\nint 16h\n"+tt.afterKey+"l: hlt\njmp l\nname: db 'A.SAV',0", "1s:a")
		for range 20 {
			g.RunUntil(g.Now() + 100*time.Millisecond)
			g.watcher.Look(g.Machine(), g.Log())
		}
		if a := g.watcher.Hear(auto.Advice{Sure: true, Since: tt.since}); a.TooLate != tt.want {
			t.Errorf("if the player %s, too late is %v", tt.name, a.TooLate)
		}
	}
}

func TestOnlyAFailureThatNoKeyAskedForIsLookedInto(t *testing.T) {
	for source, want := range map[string]bool{
		"mov ax,4C01h\nint 21h":                    true,
		"mov ax,4C00h\nint 21h":                    false,
		"mov ah,0\nint 16h\nmov ax,4C01h\nint 21h": false,
		"mov ah,0\nint 16h\nxor cx,cx\ndiv cx":     true,
	} {
		g := start(t, "org 100h\n"+source, "1s:a")
		g.RunUntil(2 * time.Second)
		g.watcher.Look(g.Machine(), g.Log())
		asked := false
		for q := g.watcher.Ask(g.Log(), true); q != nil; q = g.watcher.Ask(g.Log(), true) {
			asked = asked || q.From == nil
		}
		if asked != want {
			t.Errorf("%q: asked is %v", source, asked)
		}
	}
}

func TestRedoKeepsTheKeysThatLedThereAndTheNext(t *testing.T) {
	g := start(t, echo, "")
	for _, in := range dostest.Keys(t, "1010ms:a,1500ms:esc,2s:b,3s:c") {
		g.RunUntil(in.At)
		if err := g.Apply(machine.Event{Kind: machine.SetKey, Key: in.Key, Down: in.Down}); err != nil {
			t.Fatal(err)
		}
	}
	const since = 1080 * time.Millisecond // between two Moments, as the first key is
	if err := errors.Join(g.Redo(since), g.Travel(time.Minute)); err != nil || g.Now() != since {
		t.Fatalf("it is at %v, with error %v", g.Now(), err)
	}
	g.RunUntil(5 * time.Second)
	if typed := string(g.Machine().Status().DOS.Output); typed != "ab" {
		t.Errorf("it has been given %q", typed)
	}
}
