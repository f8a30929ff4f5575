package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/run"
)

// medium reads "PLACE PROGRAM FILE...". A file's contents follow from its name. After that, a ' edits them, a * replaces
// them, a - cuts them very short, and a + makes them huge. A place that ends in a slash is a folder that was opened as one.
func medium(t *testing.T, text string) run.Program {
	const marks = "'*-+"
	words, tree := strings.Fields(text), fstest.MapFS{}
	for _, file := range words[1:] {
		name, data := strings.TrimRight(file, marks), make([]byte, 1000)
		seed := strings.ToUpper(path.Base(name)) + strings.Repeat("*", strings.Count(file, "*"))
		_, _ = rand.NewChaCha8(sha256.Sum256([]byte(seed))).Read(data)
		data = slices.Insert(data, 500, []byte(strings.Repeat("an edit", strings.Count(file, "'")))...)
		if strings.Contains(file, "-") {
			data = data[:20]
		} else if strings.Contains(file, "+") {
			data = make([]byte, 4<<20+len(file))
		}
		tree[name] = &fstest.MapFile{Data: data}
	}
	program, start := strings.TrimRight(words[1], marks), ""
	if strings.HasSuffix(words[0], "/") {
		start = program
	}
	return run.Program{Name: program, Path: words[0], Medium: drive.Medium{
		Tree: tree, Program: program, Start: start, Place: filepath.Join(filepath.Dir(t.TempDir()), words[0]), Packed: path.Ext(words[0]) == ".zip",
	}}
}

func TestWhichDisksAreOneGame(t *testing.T) {
	const shared, copied, apart = "shared", "copied", "apart"
	for name, tt := range map[string]struct{ first, second, want string }{
		"moved":                      {"a G.EXE D1 D2", "b G.EXE D1 D2", shared},
		"renamed":                    {"a G.COM", "b H/G.COM", shared},
		"zipped, in a folder":        {"a G.EXE D1", "a.zip TOP/G.EXE TOP/D1", shared},
		"unzipped in small letters":  {"a.zip TOP/G.EXE TOP/D1", "top g.exe d1", shared},
		"opened from further out":    {"a/bin G.EXE D1 D2", "a bin/G.EXE bin/D1 bin/D2 README", shared},
		"rebuilt":                    {"a G.COM", "a G.COM'", shared},
		"rebuilt with its source":    {"a G.COM G.ASM", "a G.COM' G.ASM' README", shared},
		"a ZIP rebuilt":              {"a.zip G.COM D1", "a.zip G.COM' D1", copied},
		"a README":                   {"a G.COM", "a G.COM README", shared},
		"moved, and a README":        {"a G.COM", "b G.COM README", copied},
		"its SETUP":                  {"a SETUP.EXE G.EXE D1", "a G.EXE SETUP.EXE D1", shared},
		"a SETUP in another folder":  {"a.zip S/SETUP.EXE G/G.EXE", "b.zip G/G.EXE S/SETUP.EXE", shared},
		"taken out of Downloads":     {"a G.COM X Y Z", "b G.COM", copied},
		"a later version":            {"a G.EXE D1 D2 D3", "b G.EXE' D1 D2 D3'", copied},
		"one name":                   {"a G.COM", "b G.COM'", apart},
		"one BASIC":                  {"a GWBASIC.EXE A.BAS", "b GWBASIC.EXE B.BAS", apart},
		"one BASIC and one PLAY.BAT": {"a GWBASIC.EXE PLAY.BAT A.BAS", "b GWBASIC.EXE PLAY.BAT B.BAS", apart},
		"two downloads":              {"game.zip G.EXE A", "game.zip G.EXE* B", apart},
		"two downloads, named alike": {"game.zip G.EXE D README", "game.zip G.EXE* D* README*", apart},
		"two downloads of one file":  {"game.zip G.COM", "game.zip G.COM*", apart},
		"two downloads of an engine": {"game.zip E.EXE D-", "game.zip E.EXE D*-", apart},
		"another in its folder":      {"a G.EXE D README", "a G.EXE* D* README*", apart},
		"another of one file":        {"a G.COM", "a G.COM*", apart},
		"another with a README":      {"a G.EXE README- ID-", "a H.EXE README*- ID*-", apart},
		"another with one licence":   {"a G.EXE COPYING", "a H.EXE COPYING", apart},
		"another for its engine":     {"a E.EXE D1 D2", "a E.EXE D1* D2*", apart},
		"another for its BASIC":      {"a/ GWBASIC.EXE A.BAS", "a/ GWBASIC.EXE B.BAS", apart},
		"another with its drivers":   {"a E.EXE V1 V2 D", "a E.EXE V1 V2 D*", copied},
		"one engine and huge data":   {"a E.EXE D+", "b E.EXE D++", apart},
		"written anew":               {"a G.EXE D1 D2", "a G.EXE* D1 D2", copied},
		"a new program beside it":    {"a G.COM", "a H.COM G.COM H.ASM README", shared},
		"settings and captures":      {"a/ G.COM G.CFG- A.REC", "a/ G.COM' G.CFG*- A.REC*", shared},
		"Downloads tidied":           {"a G.COM X Y", "a G.COM Z", copied},
		"two downloads of BASIC":     {"game.zip GWBASIC.EXE A.BAS", "game.zip GWBASIC.EXE B.BAS", apart},
	} {
		t.Run(name, func(t *testing.T) {
			s, first, second := Open(NewHome(t), nil), medium(t, tt.first), medium(t, tt.second)
			// The save lies beside the second run's program, wherever that is on each disk.
			beside := path.Dir(first.Medium.Program)
			if strings.Contains(tt.first, "G/G.EXE") {
				beside = "G"
			}
			Must(t, s.openDisk(first, nil).Save(path.Join(beside, "SAVE"), []byte("first")))
			sees := func(p run.Program, dir string) string {
				return bench{Drive: drive.New(drive.Folders{Shipped: p.Medium.Tree, Saves: s.openDisk(p, nil)})}.read(path.Join(dir, "SAVE"))
			}
			got, dir := apart, path.Dir(second.Medium.Program)
			if sees(second, dir) == "first" {
				got = copied
			}
			g, err := s.Of(second)
			Must(t, err)
			if all, _ := s.Games(); len(all) == 1 && all[0].ID == g.ID {
				got = shared
			}
			if got != tt.want || sees(first, beside) != "first" {
				t.Errorf("the saves are %s, and the first disk then sees %q", got, sees(first, beside))
			}
		})
	}
}

func TestAGameThatTakesAnothersPlaceSaysWhereItsSavesAre(t *testing.T) {
	var said []string
	s := Open(NewHome(t), func(message string) { said = append(said, message) })
	Must(t, s.openDisk(medium(t, "a G.COM"), nil).Save("SAVE", []byte("x")))
	s.Peek(medium(t, "a G.COM*"))
	other := s.openDisk(medium(t, "a G.COM*"), nil)
	back := s.openDisk(medium(t, "a G.COM"), nil).place(".").Path
	if len(said) != 1 || !strings.HasSuffix(said[0], fmt.Sprintf(`retro saves %s --import "%s"`, other.dir, back)) {
		t.Errorf("it said %q", said)
	}
	g, err := s.Find(other.dir)
	Must(t, err)
	_, err = s.Import(os.DirFS(back), &g)
	Must(t, err)
	Tree{"SAVE": "x"}.Check(t, other.place(".").Path)
}

func TestAnImportReachesAGameThatHasBeenPlayed(t *testing.T) {
	from, s := Open(NewHome(t), nil).openDisk(medium(t, "a G.COM"), nil), Open(NewHome(t), nil)
	Must(t, from.Save("SAVE", []byte("x")))
	played := s.openDisk(medium(t, "b G.COM README"), nil)
	_, err := s.Import(os.DirFS(from.place(".").Path), nil)
	Must(t, err)
	Tree{"SAVE": "x"}.Check(t, played.place(".").Path)
}

func TestARebuildGetsTheLatestSavesWhereItCannotShareThem(t *testing.T) {
	for _, host := range []files.System{NewHome(t), placeless{NewHome(t)}} {
		s, want := Open(host, nil), "DOS error 2"
		for i, text := range []string{"g.zip G.COM D1 D2", "g.zip G.COM' D1' D2'", "g.zip G.COM'' D1 D2"} {
			d := s.openDisk(medium(t, text), nil)
			if got := (bench{Drive: drive.New(drive.Folders{Saves: d})}).read("SAVE"); got != want {
				t.Errorf("%T: %s sees %q, want %q", host, text, got, want)
			}
			want = text
			Must(t, d.Save("SAVE", []byte(text)))
			Must(t, os.Chtimes(d.place(recordName).Path, time.Time{}, time.Unix(int64(i+1), 0)))
		}
		if other, _ := s.Of(medium(t, "h.zip G.COM''' D1'' D2''")); !other.isEmpty() {
			t.Errorf("%T: a ZIP of another name has saves", host)
		}
	}
}

// readOnly is a host on which nothing can be changed.
type readOnly struct{ Home }

func (readOnly) Lock(string) (io.Closer, error) { return nil, errors.ErrUnsupported }

func TestSavesLoadFromAStoreThatCannotBeWritten(t *testing.T) {
	home, game := NewHome(t), medium(t, "a G.COM")
	Must(t, Open(home, nil).openDisk(game, nil).Save("SAVE", []byte("x")))
	d := Open(readOnly{home}, nil).openDisk(game, nil)
	if d == nil || len(d.list(".")) != 1 || d.Save("SAVE", []byte("y")) == nil {
		t.Error("the save is not there, or the game is told that it has saved")
	}
}

func TestANewerReleasesRecordIsLeftAlone(t *testing.T) {
	s, game := Open(NewHome(t), nil), medium(t, "a G.COM")
	g, err := s.Of(game)
	Must(t, err)
	const newer = `{"version": 2}`
	Tree{recordName: newer}.WriteTo(t, g.place(".").Path)
	_, err = s.Of(game)
	if data, _ := os.ReadFile(g.place(recordName).Path); string(data) != newer || err == nil {
		t.Errorf("%v, and it is now %s", err, data)
	}
}

func TestARebuildNeverJoinsTwoGames(t *testing.T) {
	s := Open(NewHome(t), nil)
	Must(t, s.openDisk(medium(t, "a G.COM"), nil).Save("SAVE", []byte("x")))
	replaced, _ := s.Of(medium(t, "a G.COM'"))
	if moved, _ := s.Of(medium(t, "b G.COM")); moved.ID == replaced.ID || moved.isEmpty() {
		t.Errorf("the first program, elsewhere, has %s", moved.ID)
	}
}

// placeless is a host like the page, whose files have no absolute path.
type placeless struct{ Home }

func (placeless) Abs(name string) (string, error) { return path.Base(name), nil }

func TestSavesFiledByNameOutrankARelatives(t *testing.T) {
	home := NewHome(t)
	s := Open(placeless{home}, nil)
	for _, text := range []string{"a.zip G.COM", "b.zip G.COM README"} {
		name, _, _ := strings.Cut(text, " ")
		Tree{"SAVE": name}.WriteTo(t, filepath.Join(home.Root, "saves", titleID(name)))
		g, err := s.Of(medium(t, text))
		Must(t, err)
		Tree{"SAVE": name}.Check(t, g.place(".").Path)
	}
}

func TestSavesFiledByNameAreCopiedOnce(t *testing.T) {
	home := NewHome(t)
	old := Tree{"SAVE": "old"}.WriteTo(t, filepath.Join(home.Root, "saves", titleID("game.zip")))
	s := Open(placeless{home}, nil)
	for _, text := range []string{"game.zip G.COM", "game.zip G.COM*"} {
		g, err := s.Of(medium(t, text))
		Must(t, err)
		Tree{"SAVE": "old"}.Check(t, g.place(".").Path)
		_, err = g.Forget()
		Must(t, err)
		if g, _ = s.Of(medium(t, text)); !g.isEmpty() {
			t.Error("what was forgotten is back")
		}
	}
	Tree{"SAVE": "old"}.Check(t, old)
}

func TestAMountUndoesItself(t *testing.T) {
	for _, m := range []mount{{Top: "."}, {Top: "A"}, {Top: "A/B"}, {Top: ".", Base: "BIN"}, {Top: "A", Base: ".up/C"}} {
		names := map[string]bool{}
		for _, place := range []string{"X", "A/X", "A/B/X", "D/X"} {
			name := m.name(place)
			if back, ok := m.placeOf(name); !ok || back != place || names[name] || strings.Contains(name, "..") {
				t.Errorf("%v names %s %s, which is at %s", m, place, name, back)
			}
			names[name] = true
		}
	}
}
