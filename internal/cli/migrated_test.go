package cli

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/testkit"
)

// testdata/260a170 holds recordings that the first release made in its window: each sample and DOS
// example on each machine, over midnight, with keys and with live changes of divisor, BIOS clock,
// pacing and machine. Two more were resumed from those by the second. They are never rewritten.
func TestFormat1RecordingsKeepTheirPictures(t *testing.T) {
	const folder = "testdata/260a170"
	sample := strings.Fields("bricks-resumed unpaced-resumed skyguard-286 vsync-xt timer30-386 vsync-486")
	text, err := os.ReadFile(folder + "/noted.tsv")
	recordings, _ := filepath.Glob(folder + "/*.rec")
	rows := slices.DeleteFunc(slices.Collect(strings.Lines(string(text))), func(row string) bool { return row[0] == '#' })
	if err != nil || len(rows) != len(recordings) {
		t.Fatalf("%d rows for %d recordings: %v", len(rows), len(recordings), err)
	}
	for _, row := range rows {
		cells := strings.Split(strings.TrimSpace(row), "\t")
		if !testkit.Long() && !slices.Contains(sample, cells[0]) {
			continue
		}
		t.Run(cells[0], func(t *testing.T) {
			t.Parallel()
			s := startReplay(t, filepath.Join(folder, cells[0]+".rec"))
			expectPictures(t, s, strings.Fields(cells[3]))
			s.RunUntil(time.Hour)
			status, code := s.Machine().Status().DOS, "-"
			if status.Exited {
				code = fmt.Sprint(status.ExitCode)
			}
			if err := s.Close(); err != nil || code != cells[1] || fmt.Sprintf("%q", status.Output) != cells[2] {
				t.Errorf("it ended with code %s and output %q: %v", code, status.Output, err)
			}
		})
	}
}

func expectPictures(t *testing.T, s *session.Session, pictures []string) {
	const digits, mostShift = 8, 1200 * time.Microsecond
	end := s.End()
	for i, picture := range pictures {
		at, want, note := min(time.Duration(i+1)*time.Second/2, end), picture[:digits], picture[digits:]
		shift, _ := time.ParseDuration(note)
		if i == len(pictures)-1 && note == "" {
			at = time.Hour
		}
		if got := pictureAt(s, at+shift); got != want || shift.Abs() > mostShift {
			t.Errorf("at %v the picture is %s, want %s", s.Now(), got, picture)
		}
	}
}

func startReplay(t *testing.T, path string) *session.Session {
	t.Helper()
	rec, err := recording.Load(command.Files, path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(rec.Close)
	program, err := new(launch).recorded(rec)
	if err != nil {
		t.Fatal(err)
	}
	s, err := session.New(session.Options{Program: program, Replay: rec, Files: command.Files})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// pictureAt runs on to a time, and returns the start of the summary's screen_sha256.
func pictureAt(s *session.Session, at time.Duration) string {
	s.RunUntil(at)
	return fmt.Sprintf("%.4x", s.Machine().ScreenSum())
}

// A fault that has been mended shows as hashes that no longer match, and as an exit at another time.
func TestARecordingOfAnotherReleaseThatDivergesPlaysAllItsInput(t *testing.T) {
	var header bytes.Buffer
	example, _ := examples.Find("timer30")
	program := run.DOS(example)
	if _, err := session.New(session.Options{Program: program, Settings: program.Defaults, RecordTo: &header}); err != nil {
		t.Fatal(err)
	}
	const entries = `{"ns":250000000,"hash":"00"}
{"ns":1000000000,"event":{"kind":"key","key":"esc","down":true}}
{"ns":1000000001,"hash":"00","end":"exited"}`
	for stamp, want := range map[string]string{
		`"version":2`:                   "an earlier release of retro made it",
		`"version":3,"release":"1.1.9"`: "an earlier release of retro made it",
		`"version":3,"release":"10.0"`:  `a later release of retro made it ("10.0")`,
	} {
		path := filepath.Join(t.TempDir(), "a.rec")
		first := strings.Replace(header.String(), fmt.Sprintf(`"version":%d,"release":%q`, recording.Version, run.Release), stamp, 1)
		if err := os.WriteFile(path, []byte(first+entries), 0o666); err != nil {
			t.Fatal(err)
		}
		s := startReplay(t, path)
		s.RunUntil(time.Hour)
		exited := s.Machine().Status().DOS.Exited
		if err := s.Close(); !strings.Contains(fmt.Sprint(err), want) || exited != strings.Contains(want, "earlier") {
			t.Errorf("%s: exited %v at %v: %v", stamp, exited, s.Now(), err)
		}
	}
}
