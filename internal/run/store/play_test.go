package store_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/run/store"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/nasm"
)

const ms = time.Millisecond

var must = store.Must

// A desk is a player with a home and one program.
type desk struct {
	t *testing.T
	store.Home
	program run.Program
}

func assemble(t *testing.T, name string, options ...string) string {
	return string(nasm.File(t, "testdata/"+name+".asm", options...))
}

// newDesk puts a program from testdata in a folder, with some more files.
func newDesk(t *testing.T, name string, beside store.Tree) desk {
	dir := beside.WriteTo(t, store.Tree{"GAME.COM": assemble(t, name)}.WriteTo(t, t.TempDir()))
	return desk{t: t, Home: store.NewHome(t)}.with(filepath.Join(dir, "GAME.COM"))
}

func (d desk) with(path string) desk {
	file, err := dos.Open(d.Home, path)
	must(d.t, err)
	d.program = run.DOS(file)
	return d
}

func (d desk) game() store.Game {
	g, err := store.Open(d.Home, nil).Of(d.program)
	must(d.t, err)
	return g
}

// A window is a run of the desk's program.
type window struct {
	t *testing.T
	*session.Session
	said *[]string
}

func (d desk) open(changes ...func(*session.Options)) window {
	w := window{t: d.t, said: new([]string)}
	o := session.Options{Files: d.Home, Program: d.program, Settings: run.Defaults(), Saves: store.Player, Rewind: true}
	o.Notify = func(message string) { *w.said = append(*w.said, message) }
	for _, change := range changes {
		change(&o)
	}
	var err error
	w.Session, err = session.New(o)
	must(d.t, err)
	d.t.Cleanup(func() { _ = w.Close() })
	w.RunUntil(w.Now() + 100*ms)
	return w
}

// press returns the last line that the program has printed.
func (w window) press(names ...string) string {
	for _, name := range names {
		key, _ := keys.Named(name)
		for _, down := range []bool{true, false} {
			must(w.t, w.Apply(machine.Event{Kind: machine.SetKey, Key: key, Down: down}))
			w.RunUntil(w.Now() + 100*ms)
		}
	}
	lines := strings.Split(strings.TrimSpace(string(w.Machine().Status().DOS.Output)), "\r\n")
	return lines[len(lines)-1]
}

func (w window) back(to time.Duration) {
	must(w.t, w.Seek(to))
	must(w.t, w.Travel(time.Minute))
}

// play is a whole run.
func (d desk) play(names ...string) string {
	w := d.open()
	line := w.press(names...)
	must(d.t, w.Close())
	return line
}

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func loaded(digit int) string { return fmt.Sprintf("loaded %d000 bytes of %[1]d", digit) }

func save(digit int) string { return strings.Repeat(fmt.Sprint(digit), 1000*digit) }

func recordTo(path string) func(*session.Options) {
	return func(o *session.Options) { o.Record = path }
}

func replayOf(t *testing.T, path string, resume bool) func(*session.Options) {
	return func(o *session.Options) {
		var err error
		o.Replay, err = recording.Load(o.Files, path)
		must(t, err)
		t.Cleanup(o.Replay.Close)
		if o.Resume = resume; resume {
			o.From = o.Replay.Length
		}
	}
}

// replays plays a recording with an empty store, and returns its last line.
func (d desk) replays(path string) string {
	d.Home = store.NewHome(d.t)
	w := d.open(replayOf(d.t, path, false))
	w.RunUntil(time.Hour)
	must(d.t, w.Close())
	store.Tree{}.Check(d.t, filepath.Join(d.Root, "."))
	return w.press()
}

func (d desk) resume(path string, changes ...func(*session.Options)) window {
	w := d.open(append(changes, replayOf(d.t, path, true))...)
	must(d.t, w.Travel(time.Minute))
	return w
}

func TestASaveIsThereNextTime(t *testing.T) {
	d := newDesk(t, "slots", nil)
	expect(t, d.play("l"), "FAILED")
	d.play("2")
	expect(t, d.play("l"), loaded(2))
	d.play("3")
	expect(t, d.play("l"), loaded(3))
	expect(t, fmt.Sprint(d.game().Earlier(t)), fmt.Sprint([]string{save(2)}))
}

func TestDeletionsAndDatesLast(t *testing.T) {
	for name, want := range map[string][]string{
		"savedel":  {"deleted the old save", "no save to delete: error 2"},
		"savedate": {"saved", "the save is of the year 1994, day 17"},
	} {
		d := newDesk(t, name, store.Tree{"OLD.SAV": "someone's"})
		expect(t, d.play(), want[0])
		rec := filepath.Join(t.TempDir(), "a.rec")
		must(t, d.open(recordTo(rec)).Close())
		expect(t, d.replays(rec), want[1])
		expect(t, d.play(), want[1])
	}
}

func TestARewriteThatIsCutShortReplacesNothing(t *testing.T) {
	for name, crashes := range map[string]bool{"delcrash": true, "reopen": false} {
		d := newDesk(t, name, nil)
		d.program.SaveDir = store.Tree{"SAVE.DAT": "old"}.WriteTo(t, t.TempDir())
		w := d.open()
		w.RunUntil(time.Second)
		expect(t, w.Unsaved(), true)
		expect(t, w.Close() != nil, crashes)
		data, _ := os.ReadFile(filepath.Join(d.program.SaveDir, "SAVE.DAT"))
		expect(t, string(data), "old")
	}
}

func TestADeletionSparesAnotherCopysSave(t *testing.T) {
	for _, looks := range []bool{true, false} {
		d := newDesk(t, "slots", nil)
		d.play("2")
		a := d.open()
		a.press("d")
		d.play("2") // even the same bytes
		if looks {
			expect(t, a.press("l", "esc"), loaded(2))
		}
		must(t, a.Close())
		expect(t, d.play("l"), loaded(2))
	}
}

func TestACopyLoadsTheNewestSave(t *testing.T) {
	d, rec := newDesk(t, "slots", nil), filepath.Join(t.TempDir(), "a.rec")
	a, b := d.open(recordTo(rec)), d.open()
	b.press("2")
	expect(t, a.press("l"), loaded(2))
	b.press("7")
	expect(t, a.press("l"), loaded(7))
	a.press("3")
	expect(t, len(*a.said), 0) // it had seen what it replaced
	b.press("4")
	if len(*b.said) != 1 || !strings.Contains((*b.said)[0], "kept as version 3") || d.game().Earlier(t)[2] != save(3) {
		t.Errorf("the copy that replaced what it had not loaded said %q", *b.said)
	}
	expect(t, a.press("l"), loaded(4))
	a.back(300 * ms)
	expect(t, a.press("l"), loaded(4))
	must(t, a.Close())
	expect(t, d.replays(rec), loaded(4))
}

// Two windows save, load and rewind in any order. Each load gives the newest save, and both recordings replay.
func TestTwoWindowsInAnyOrder(t *testing.T) {
	seeds := 1
	if testkit.Long() {
		seeds = 12
	}
	for seed := range uint64(seeds) {
		d, r, dir := newDesk(t, "slots", nil), rand.New(rand.NewPCG(seed, 1)), t.TempDir()
		paths := []string{filepath.Join(dir, "a.rec"), filepath.Join(dir, "b.rec")}
		windows := []window{d.open(recordTo(paths[0])), d.open(recordTo(paths[1]))}
		for range 16 {
			w := windows[r.IntN(2)]
			switch digit := 1 + r.IntN(9); r.IntN(4) {
			case 0:
				w.back(100*ms + time.Duration(r.Int64N(int64(w.Now()/(200*ms))+1))*200*ms) // no key is down then
			case 1:
				w.press("d")
				w.RunUntil(w.Now() + 2400*ms)
			default:
				w.press(fmt.Sprint(digit))
				expect(t, d.play("l"), loaded(digit))
			}
			expect(t, windows[r.IntN(2)].press("l"), d.play("l"))
		}
		for i, w := range windows {
			last := w.press("l")
			must(t, w.Close())
			expect(t, d.replays(paths[i]), last)
		}
	}
}

func TestTheDiskFollowsARewind(t *testing.T) {
	d := newDesk(t, "slots", nil)
	w := d.open()
	for i, key := range []string{"2", "3", "d"} {
		w.RunUntil(time.Duration(1+3*i)*time.Second + 100*ms)
		w.press(key)
	}
	w.press("esc")
	expect(t, d.play("l"), "FAILED")
	for _, step := range []struct {
		to   time.Duration
		want string
	}{{6 * time.Second, loaded(3)}, {3 * time.Second, loaded(2)}, {time.Second, "FAILED"}} {
		w.back(step.to)
		expect(t, d.play("l"), step.want)
		expect(t, w.press("l"), step.want)
	}
	if kept := d.game().Earlier(t); !slices.Contains(kept, save(2)) || !slices.Contains(kept, save(3)) {
		t.Error("what the rewinds replaced is not kept")
	}
}

func TestAResumedRunSaves(t *testing.T) {
	d, saved, idle := newDesk(t, "slots", nil), filepath.Join(t.TempDir(), "a.rec"), filepath.Join(t.TempDir(), "b.rec")
	for path, pressed := range map[string][]string{saved: {"2"}, idle: nil} {
		w := d.open(recordTo(path), func(o *session.Options) { o.Saves = store.Unused })
		w.press(pressed...)
		must(t, w.Close())
	}
	// What the recording wrote is kept if the player has none, and replaces nothing otherwise.
	must(t, d.resume(saved).Close())
	expect(t, d.play("l"), loaded(2))
	d.play("5")
	w := d.resume(saved)
	expect(t, w.press("l"), loaded(2))
	w.back(w.Now() - 100*ms)
	expect(t, d.play("l"), loaded(5))
	w.press("7")
	expect(t, len(*w.said), 1)
	expect(t, d.play("l"), loaded(7))

	again := filepath.Join(t.TempDir(), "c.rec")
	w = d.resume(idle, recordTo(again))
	expect(t, w.press("l"), loaded(7))
	must(t, w.Close())
	expect(t, d.replays(again), loaded(7))
}

func TestAFloppyKeepsItsSectors(t *testing.T) {
	dir, rec := t.TempDir(), filepath.Join(t.TempDir(), "a.rec")
	build := func(d desk, first string) desk {
		return d.with(filepath.Join(store.Tree{"a.img": assemble(t, "booter", "-DFIRST='"+first+"'")}.WriteTo(t, dir), "a.img"))
	}
	d := build(desk{t: t, Home: store.NewHome(t)}, "0")
	expect(t, d.play(), "1")
	killed := d.open(recordTo(rec))
	killed.RunUntil(200 * ms)
	killed.RunUntil(time.Second)
	expect(t, d.play(), "3")
	must(t, killed.Close())
	expect(t, d.replays(rec), "2")
	expect(t, build(d, "a").play(), "b")
}

func TestHeadlessRunsAreKeptApart(t *testing.T) {
	d := newDesk(t, "slots", nil)
	d.play("1")
	headless := func(pressed ...string) (line, folder string) {
		w := d.open(func(o *session.Options) { o.Saves = store.Apart })
		line = w.press(pressed...)
		must(t, w.Close())
		return line, w.Machine().SavedIn
	}
	line, folder := headless("l")
	expect(t, line+folder, "FAILED")
	for digit := 2; digit <= 8; digit++ {
		_, folder = headless(fmt.Sprint(digit))
		store.Tree{"SAVE.DAT": save(digit)}.Check(t, folder)
	}
	_, again := headless("8")
	expect(t, again, folder)
	expect(t, len(store.Open(d.Home, nil).Runs()), 5)
	expect(t, d.play("l"), loaded(1))
}

func TestRestoringReachesARunningGame(t *testing.T) {
	d := newDesk(t, "slots", store.Tree{"SAVE.DAT": save(1)})
	restore := func(which string) {
		_, err := d.game().Restore(which)
		must(t, err)
	}
	d.play("d")
	w := d.open()
	restore("")
	expect(t, w.press("l"), loaded(1))
	w.press("5")
	restore("SAVE.DAT")
	expect(t, w.press("l"), loaded(1))
	w.press("2", "3", "4")
	for _, step := range []struct {
		which string
		want  int
	}{{"", 3}, {"save.dat", 4}, {"2", 2}} {
		restore(step.which)
		expect(t, w.press("l"), loaded(step.want))
	}
}

func TestSavesMoveAsAZIP(t *testing.T) {
	d := newDesk(t, "savedate", nil)
	d.play()
	var archive bytes.Buffer
	must(t, d.game().Export(&archive))
	tree, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	must(t, err)

	d.Home = store.NewHome(t)
	s := store.Open(d.Home, nil)
	_, err = s.Import(tree, nil)
	must(t, err)
	expect(t, d.play(), "the save is of the year 1994, day 17")
	for want, bad := range map[string]fstest.MapFS{
		"holds no saves":      {},
		"does not say which":  {"A": {}},
		"from a newer retro":  {"A": {}, ".retro/files.json": {Data: []byte(`{"version":2}`)}},
		"game.json is damage": {"A": {}, ".retro/game.json": {Data: []byte(`{"version":1,"name":"x","disks":[{"top":"."}]}`)}},
	} {
		if _, err := s.Import(bad, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
