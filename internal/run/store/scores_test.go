package store

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/game/guest"
)

type Entry = guest.Score

func storeWith(t *testing.T, contents string) *Store {
	home := NewHome(t)
	Tree{"scores.json": contents}.WriteTo(t, home.Root)
	return Open(home, nil)
}

func (s *Store) scorePath() string { return scoreTable.place(s).Path }

func expect(t *testing.T, s *Store, game string, want ...Entry) {
	t.Helper()
	if got, err := s.Scores(game); err != nil || !slices.Equal(got, want) {
		t.Errorf("%s: %v, %v; want %v", game, got, err, want)
	}
}

func TestVersion1AlwaysLoads(t *testing.T) {
	data, err := os.ReadFile("testdata/scores1.json")
	if err != nil {
		t.Fatal(err)
	}
	s := storeWith(t, string(data))
	expect(t, s, "bricks", Entry{Name: "AAA", Points: 4200}, Entry{Name: "ÉÉ", Points: 70})
	expect(t, s, "maze", Entry{})
	expect(t, s, "skyguard")
}

func TestUTF16(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		data, err := os.ReadFile("testdata/scores1.json")
		if err == nil {
			data, err = unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(data)
		}
		if err != nil {
			t.Fatal(err)
		}
		expect(t, storeWith(t, string(data)), "bricks", Entry{Name: "AAA", Points: 4200}, Entry{Name: "ÉÉ", Points: 70})
	}
}

func TestBestTenAreKept(t *testing.T) {
	s := Open(Home{atomicfile.OS, filepath.Join(t.TempDir(), "new")}, nil)
	expect(t, s, "g\xff")
	for i := range 14 {
		if err := s.AddScores("g\xff", Entry{Name: fmt.Sprint("p\n", i), Points: i / 2}); err != nil {
			t.Fatal(err)
		}
	}
	var want []Entry
	for _, i := range []int{12, 13, 10, 11, 8, 9, 6, 7, 4, 5} {
		want = append(want, Entry{Name: fmt.Sprint("p ", i), Points: i / 2})
	}
	expect(t, s, "g\xff", want...)
}

func TestDamagedFilesAreAllKept(t *testing.T) {
	s := storeWith(t, "")
	for i, damage := range []string{"", `{"version":1,"games":{"a":[{"na`, `{"version":1,"gaems":{}}`, `{"version":1}x`, "[]", "{\x00}\x00"} {
		var told string
		s.notify = func(message string) { told = message }
		if err := os.WriteFile(s.scorePath(), []byte(damage), 0o666); err != nil {
			t.Fatal(err)
		}
		if i%2 == 0 {
			expect(t, s, "a")
		}
		if err := s.AddScores("a", Entry{Points: i}); err != nil {
			t.Fatal(err)
		}
		expect(t, s, "a", Entry{Points: i})
		aside := strings.TrimSuffix(fmt.Sprint(s.scorePath(), ".damaged-", i+1), "-1")
		if kept, err := os.ReadFile(aside); err != nil || string(kept) != damage || !strings.Contains(told, filepath.Base(aside)) {
			t.Errorf("%q: kept %q, %v, and said %q", damage, kept, err, told)
		}
		if strings.Contains(damage, "\x00") != strings.Contains(told, "UTF-16") {
			t.Errorf("of %q it said %q", damage, told)
		}
	}
}

func TestWhatCannotBeReadIsLeftAlone(t *testing.T) {
	for want, contents := range map[string]string{
		"newer retro (format 2)": `{"version":2,"games":["another shape"]}`,
		"limit of 4 MiB":         strings.Repeat(" ", scoreTable.MaxSize+1),
	} {
		s := storeWith(t, contents)
		_, loading := s.Scores("a")
		for _, err := range []error{loading, s.AddScores("a", Entry{Points: 1})} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
		if now, _ := os.ReadFile(s.scorePath()); string(now) != contents {
			t.Errorf("%s: the file was changed", want)
		}
	}
}

// TestMain doubles as another copy of the program, which saves a score of its
// own in each of a number of games, and prints a dot after each.
func TestMain(m *testing.M) {
	path := os.Getenv("SCORES_TEST_FILE")
	if path == "" {
		os.Exit(m.Run())
	}
	points, _ := strconv.Atoi(os.Args[1])
	games, _ := strconv.Atoi(os.Args[2])
	for game := range games {
		if err := Open(Home{atomicfile.OS, filepath.Dir(path)}, nil).AddScores(strconv.Itoa(game), Entry{Points: points}); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		fmt.Print(".")
	}
}

func otherCopy(t *testing.T, s *Store, points, games int) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], strconv.Itoa(points), strconv.Itoa(games))
	cmd.Env = append(os.Environ(), "SCORES_TEST_FILE="+s.scorePath())
	return cmd
}

func TestCopiesSavingAtOnceLoseNothing(t *testing.T) {
	const copies, games = 3, 25
	s := storeWith(t, `{"version":1}`)
	results := make(chan error)
	for points := range copies {
		go func() { results <- otherCopy(t, s, points, games).Run() }()
	}
	for range copies {
		if err := <-results; err != nil {
			t.Error(err)
		}
	}
	for game := range games {
		expect(t, s, strconv.Itoa(game), Entry{Points: 2}, Entry{Points: 1}, Entry{Points: 0})
	}
}

func TestKillInMidSaveLosesNothingSaved(t *testing.T) {
	s := storeWith(t, `{"version":1}`)
	s.notify = func(message string) { t.Error(message) }
	var want []Entry
	for points := range 5 {
		cmd := otherCopy(t, s, points, 1e6)
		dots, err := cmd.StdoutPipe()
		if err != nil || cmd.Start() != nil {
			t.Fatal("the other copy did not start")
		}
		for range points + 1 {
			_, _ = dots.Read(make([]byte, 1))
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		want = slices.Insert(want, 0, Entry{Points: points})
		expect(t, s, "0", want...)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"version":1,"games":{"a":[{"name":"\u0000","points":-1},{"points":5}],"b":null}}`))
	f.Add([]byte("\uFEFF{\"version\":9}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		parsed, err := scoreTable.Parse(data)
		if err != nil && bytes.ContainsAny([]byte(err.Error()), "\r\n") {
			t.Fatalf("not one line: %q", err)
		}
		for _, table := range parsed.Games {
			if table = ranked(table); len(table) > 10 || !slices.Equal(table, ranked(table)) {
				t.Fatalf("not a table: %v", table)
			}
		}
	})
}
