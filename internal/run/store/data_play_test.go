package store_test

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/store"
	"github.com/retro/retro/runtime"
)

// gameDesk has a Go game called Diary.
func gameDesk(t *testing.T, play func(*runtime.PC) error) desk {
	program, err := run.Game("Diary", run.GameConfig(runtime.Config{Rewindable: true}), guest.Bind(play))
	must(t, err)
	return desk{t, store.NewHome(t), program}
}

// diary saves an "a" in each frame, and a "z" as it is closed.
func diary(pc *runtime.PC) error {
	defer func() { _ = pc.Save(append(pc.Saved(), 'z')) }()
	for range pc.Frames() {
		_ = pc.Save(append(pc.Saved(), 'a'))
	}
	return nil
}

// notes adds an "x" to its data when X is down, and replaces it with "new" when N is.
func notes(pc *runtime.PC) error {
	was := false
	for range pc.Frames() {
		if pc.KeyDown(runtime.KeyX) && !was {
			_ = pc.Save(append(pc.Saved(), 'x'))
		} else if pc.KeyDown(runtime.KeyN) {
			_ = pc.Save([]byte("new"))
		}
		was = pc.KeyDown(runtime.KeyX)
	}
	return nil
}

func (w window) data() string { return string(w.Machine().Game().Saved.Data) }

// enter presses a key, and waits for what that saves.
func (w window) enter(name string) {
	w.press(name)
	for w.Unsaved() {
		w.RunUntil(w.Now() + ms)
		time.Sleep(ms)
	}
}

func TestTheLastSaveIsTheOneKept(t *testing.T) {
	d := gameDesk(t, diary)
	for _, want := range []string{"a", "aaaza", "aaazaaaza"} {
		w := d.open()
		expect(t, w.data(), want)
		for at := range time.Duration(20) {
			w.RunUntil(at * 10 * ms)
		}
		must(t, w.Close())
	}
}

func TestASaveThatCouldNotBeReadIsNotReplaced(t *testing.T) {
	d := gameDesk(t, diary)
	path := filepath.Join(d.Root, "saves", d.game().ID+".json")
	must(t, os.MkdirAll(path, 0o777))
	w := d.open()
	must(t, os.Remove(path)) // the fault passes, but the game has started from nothing
	w.RunUntil(time.Second)
	if err := w.Close(); err == nil || !strings.Contains(err.Error(), "the game was not saved") || d.Exists(path) {
		t.Errorf("it was saved: %v", err)
	}
}

func TestCopiesOfAGoGameSeeEachOthersData(t *testing.T) {
	d, rec := gameDesk(t, notes), filepath.Join(t.TempDir(), "a.rec")
	a, b := d.open(recordTo(rec)), d.open()
	b.enter("x")
	a.enter("x")
	expect(t, a.data(), "xx")
	expect(t, len(*a.said), 0)
	b.enter("n")
	must(t, b.Close())
	if len(*b.said) != 1 || !strings.Contains(d.game().Earlier(t)[1], `"eHg="`) {
		t.Errorf("the copy that replaced what it had not read said %q", *b.said)
	}
	a.enter("x")
	must(t, a.Close())

	d.Home = store.NewHome(t)
	replay := d.open(replayOf(t, rec, false))
	replay.RunUntil(time.Hour)
	expect(t, replay.data(), "newx")
}

// testdata/ff1d934 is what that release left in a config folder and in a --save-dir. It is never rewritten.
func TestWhatTheSecondReleaseStoredOpens(t *testing.T) {
	d := gameDesk(t, notes)
	must(t, os.CopyFS(d.Root, os.DirFS("testdata/ff1d934/retro")))
	s := store.Open(d.Home, func(message string) { t.Error(message) })
	check := func() {
		t.Helper()
		w := d.open()
		expect(t, fmt.Sprint(w.Machine().Game().Scores.Table, w.data()), "[{ÉVA 420} {BOB 7}]cave 3")
		must(t, w.Close())
	}
	check()

	choice, err := s.Choice(run.Program{Revision: "4c1a6d9a657920f82d176bcb2ccc2b2e2a5c06bc54344b8aeff44511f3ab7b6b"})
	must(t, err)
	expect(t, fmt.Sprint(choice), "--machine xt --mhz 4.77 --video cga")
	expect(t, fmt.Sprint(s.Recent()), "[{/tmp/store/g/race.com  [] } {/tmp/store/g/SLOTS.COM  [] /tmp/store/g/mine}]")
	games, err := s.Games()
	must(t, err)
	expect(t, len(games), 2)

	slots := newDesk(t, "slots", nil)
	slots.Home, slots.program.SaveDir = d.Home, t.TempDir()
	must(t, os.CopyFS(slots.program.SaveDir, os.DirFS("testdata/ff1d934/mine")))
	expect(t, slots.play("l"), loaded(2))
	slots.program.Name, slots.program.SaveDir, slots.program.Medium.Place = "Shipped Slots", "", ""
	expect(t, slots.play("l"), loaded(3))

	// Forgetting can be undone, and an import adds no score twice.
	path, err := d.game().Forget()
	must(t, err)
	games, _ = s.Games()
	expect(t, len(games), 1)
	archive, err := zip.OpenReader(path)
	must(t, err)
	defer func() { _ = archive.Close() }()
	for range 2 {
		_, err = s.Import(archive, nil)
		must(t, err)
		check()
	}
}
