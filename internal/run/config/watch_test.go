package config

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/pc/clock"
)

// A watched follows a watched file as the window does, on a fake clock.
type watched struct {
	*testing.T
	edits <-chan Edit
	Config
	said []string
}

func watching(t *testing.T, file, flags string, test func(*watched)) {
	inEmptyFolders(t)
	if file != "" {
		save(t, FileName, file)
	}
	synctest.Test(t, func(t *testing.T) {
		l := load(t, flags)
		test(&watched{T: t, edits: l.Watch(t.Context()), Config: l.Over(standard)})
	})
}

func (r *watched) wait(d time.Duration) {
	for end := time.After(d); ; {
		select {
		case <-end:
			return
		case e := <-r.edits:
			said := e.Describe(standard)
			if e.Err != nil {
				said = e.Err.Error()
			}
			r.Config, r.said = e.Apply(r.Config, standard), append(r.said, said)
		}
	}
}

// expect waits a quarter of a second, for one edit that says this or, given "-", for none.
func (r *watched) expect(divisor clock.Divisor, said string) {
	r.Helper()
	r.wait(250 * time.Millisecond)
	if len(r.said) == 0 {
		r.said = []string{"-"}
	}
	if got := strings.Join(r.said, "|"); r.Machine.Divisor != divisor || got != said {
		r.Errorf("divisor %d, said %q; want %d, %q", r.Machine.Divisor, got, divisor, said)
	}
	r.said = nil
}

func (r *watched) save(text string) { save(r.T, FileName, text) }

func TestOnlyWhatAnEditChangedOverridesFlags(t *testing.T) {
	watching(t, "divisor = 19886\nvolume = 10", "--divisor 1000", func(r *watched) {
		r.expect(1000, "-")
		r.save("# the same rate, spelt another way\nhz = 60\nvolume = 20")
		r.expect(1000, "volume 20")
		r.save("divisor = 2000\nvolume = 20")
		r.expect(2000, "divisor 2000")
		r.save("divisor = 2001\nvolume = 20") // the same size, perhaps the same timestamp
		r.expect(2001, "divisor 2001")
		r.save("volume = 20")
		r.expect(1000, "divisor 1000")
	})
}

func TestAnEditLeavesWhatTheKeyboardChanged(t *testing.T) {
	watching(t, "divisor = 19886", "", func(r *watched) {
		r.Machine.Divisor = 500
		r.save("divisor = 19886\nmodel = xt\nseed = 3")
		r.expect(500, "model xt, seed changes at the next start")
		if r.Machine.Model.Name != "xt" || r.Machine.Seed != 0 {
			r.Errorf("got %+v", r.Machine)
		}
	})
}

func TestABadEditKeepsTheOldValues(t *testing.T) {
	watching(t, "divisor = 19886", "", func(r *watched) {
		r.save("volume = 1\ndivisor = 1")
		r.expect(19886, "retro.toml:2: divisor 1 is out of range: use 2 to 65536 (65536 gives 18.2 Hz)")
		r.expect(19886, "-")
		if r.Sound.Volume != 70 {
			r.Errorf("half of a bad edit applied: volume %d", r.Sound.Volume)
		}
		r.save("divisor = 19886")
		r.expect(19886, "")
	})
}

func TestEditorsThatEmptyOrRenameTheFileFirst(t *testing.T) {
	watching(t, "divisor = 19886", "", func(r *watched) {
		user, _ := UserPath(atomicfile.OS)
		save(r.T, user, "divisor = 3000")
		if err := os.Rename(FileName, FileName+"~"); err != nil {
			r.Fatal(err)
		}
		r.wait(time.Minute)
		r.expect(19886, "-")
		r.save("")
		r.expect(19886, "-")
		r.save("divisor = 19")
		r.wait(lookEvery - 1)
		r.save("divisor = 1988")
		r.expect(1988, "divisor 1988")

		r.save("") // and this time it stays empty
		r.wait(time.Second)
		r.expect(65536, "divisor 65536")
	})
}

func TestAFileMadeDuringTheRun(t *testing.T) {
	watching(t, "", "--hz 1000", func(r *watched) {
		user, _ := UserPath(atomicfile.OS)
		save(r.T, user, "divisor = 3000")
		r.expect(3000, "divisor 3000")
		r.save("hz = 60")
		r.expect(19886, "divisor 19886")
	})
}
