package scores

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
)

func storeWith(t *testing.T, contents string) Store {
	t.Helper()
	s := Store{Files: atomicfile.OS, Path: filepath.Join(t.TempDir(), "scores.json")}
	if err := os.WriteFile(s.Path, []byte(contents), 0o666); err != nil {
		t.Fatal(err)
	}
	return s
}

func expect(t *testing.T, s Store, game string, want ...Entry) {
	t.Helper()
	if got, err := s.Load(game); err != nil || !slices.Equal(got, want) {
		t.Errorf("%s: %v, %v; want %v", game, got, err, want)
	}
}

func TestVersion1AlwaysLoads(t *testing.T) {
	data, err := os.ReadFile("testdata/version1.json")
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
		data, err := os.ReadFile("testdata/version1.json")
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
	s := Store{Files: atomicfile.OS, Path: filepath.Join(t.TempDir(), "new", "scores.json")}
	expect(t, s, "g\xff")
	for i := range 14 {
		if err := s.Add("g\xff", Entry{Name: fmt.Sprint("p\n", i), Points: i / 2}); err != nil {
			t.Fatal(err)
		}
	}
	var want Table
	for _, i := range []int{12, 13, 10, 11, 8, 9, 6, 7, 4, 5} {
		want = append(want, Entry{Name: fmt.Sprint("p ", i), Points: i / 2})
	}
	expect(t, s, "g\xff", want...)
}

func TestDamagedFilesAreAllKept(t *testing.T) {
	s := storeWith(t, "")
	for i, damage := range []string{"", `{"version":1,"games":{"a":[{"na`, `{"version":1,"gaems":{}}`, `{"version":1}x`, "[]"} {
		var told string
		s.Notify = func(message string) { told = message }
		if err := os.WriteFile(s.Path, []byte(damage), 0o666); err != nil {
			t.Fatal(err)
		}
		if i%2 == 0 {
			expect(t, s, "a")
		}
		if err := s.Add("a", Entry{Points: i}); err != nil {
			t.Fatal(err)
		}
		expect(t, s, "a", Entry{Points: i})
		aside := strings.TrimSuffix(fmt.Sprint(s.Path, ".damaged-", i+1), "-1")
		if kept, err := os.ReadFile(aside); err != nil || string(kept) != damage || !strings.Contains(told, filepath.Base(aside)) {
			t.Errorf("%q: kept %q, %v, and said %q", damage, kept, err, told)
		}
	}
}

func TestWhatCannotBeReadIsLeftAlone(t *testing.T) {
	for want, contents := range map[string]string{
		"newer retro (format 2)": `{"version":2,"games":["another shape"]}`,
		"limit of 4 MiB":         strings.Repeat(" ", MaxSize+1),
	} {
		s := storeWith(t, contents)
		_, loading := s.Load("a")
		for _, err := range []error{loading, s.Add("a", Entry{Points: 1})} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
		if now, _ := os.ReadFile(s.Path); string(now) != contents {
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
		if err := (Store{Files: atomicfile.OS, Path: path}).Add(strconv.Itoa(game), Entry{Points: points}); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		fmt.Print(".")
	}
}

func otherCopy(t *testing.T, s Store, points, games int) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], strconv.Itoa(points), strconv.Itoa(games))
	cmd.Env = append(os.Environ(), "SCORES_TEST_FILE="+s.Path)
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
	s.Notify = func(message string) { t.Error(message) }
	var want Table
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
		parsed, err := format.Parse(data)
		if err != nil && bytes.ContainsAny([]byte(err.Error()), "\r\n") {
			t.Fatalf("not one line: %q", err)
		}
		for _, table := range parsed.Games {
			if table = table.With(); len(table) > 10 || !slices.Equal(table, table.With()) {
				t.Fatalf("not a table: %v", table)
			}
		}
	})
}
