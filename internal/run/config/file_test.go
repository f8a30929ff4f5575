package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config/action"
)

var standard = Defaults(run.Defaults())

// inEmptyFolders gives the test a current folder and a config folder with nothing in them.
func inEmptyFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
}

func save(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

// valueOf returns a key's line of "config show".
func valueOf(l Layers, defaults Config, name string) Value {
	for _, v := range l.Values(defaults) {
		if v.Key == name {
			return v
		}
	}
	return Value{}
}

func TestVersion1FileLoads(t *testing.T) {
	l, err := Load(atomicfile.OS, Flags{Path: "testdata/v1.toml"})
	if err != nil {
		t.Fatal(err)
	}
	want := Config{run.Defaults(), Video{Scale: 2, Fullscreen: true, CRT: true, Blend: true}, Sound{Volume: 25, Mute: true}, action.Defaults()}
	m := &want.Machine
	m.Divisor, m.Chip, m.BIOSClock, m.Seed = 19886, 8253, guest.Fast, 7
	m.Pacing = pacing.Choice{Method: pacing.Elapsed, Clock: pacing.PIT}
	m.Start = m.Start.Add(24*time.Hour - 30*time.Second)
	m.Model, _ = machine.FindModel("386")
	m.Model, _ = m.Model.WithMHz(40)
	if got := l.Over(standard); got != want {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func utf16(order unicode.Endianness, mark unicode.BOMPolicy, text string) string {
	encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(text)
	return encoded
}

// asTyped lists, for a key and its value, files that all mean that.
var asTyped = []struct {
	key, want string
	files     []string
}{
	{"timer.divisor", "19886", []string{
		"[timer]\ndivisor = 19886\n", "\uFEFF[timer]\r\ndivisor = 19886\r\n", "[timer]\rdivisor = 19886\r\x1a",
		utf16(unicode.LittleEndian, unicode.UseBOM, "[timer]\r\ndivisor = 19886\r\n"),
		utf16(unicode.BigEndian, unicode.UseBOM, "divisor = 19886"), "divisor\xa0=\xa019\xa0886\xa0# \x96",
		"# caf\xe9\ndivisor = 19886", "[TIMER]\nDivisor=19886", "\t[ timer ] # the PIT\n\t\"divisor\"\t=\t19886 # 60 Hz",
		"timer.divisor = 19886", `"timer.divisor" = 19886`, "timer = { divisor = 19886 }", "timer = {\n  divisor = 19886,\n}",
		"[machine]\ndivisor = 19886", "[sound]\ntimer.divisor = 19886", "[timer]\nchip = 8254\n[timer]\ndivisor = 19886",
		"divisor = 0x4DAE", "divisor = 0X4dae", "divisor = 4DAEh", `divisor = "$4DAE"`, "divisor = 0b100110110101110",
		`divisor = "19886"`, "divisor = ' 19886 '", "divisor = 19_886", "divisor = 19,886", "divisor = 19\u202f886", "divisor = 19886.0",
		"divisor = 019886", "divisor = +19886", "divisor = “19886”", "divisor\u00a0=\u00a019886\u200b", "divisor ＝ １９８８６",
		"divisor: 19886", "divisor = 19886;", "; old\n// older\ndivisor = 19886 ; 60 Hz",
		"hz = 60", "hz = 60.0", `hz = "60 Hz"`, "HZ = 60hz", "hz = 60 Hz # smooth", "hz = 0.06kHz", "[game]\ntimer.hz = 60",
	}},
	{"timer.divisor", "65536", []string{"", "divisor = 0", "divisor = 0x10000", "hz = 18", "hz = 18.2", "hz = \x9318.2\x94", "hz = 18,2", `hz = "18.2 Hz"`, "hz = 18.2065"}},
	{"timer.divisor", "1193", []string{"hz = 1000", "hz = 1_000", "hz = 1 kHz", "hz = 1e3", "hz = 1,000.0"}},
	{"timer.chip", "8253", []string{"chip = 8253", `chip = "8253"`, "chip = Intel 8253", "chip = i8253", "machine = xt"}},
	{"timer.bios_clock", `"fast"`, []string{`bios_clock = "FAST"`, "bios-clock = fast", "biosClock = 'fast'", "BIOS clock = fast"}},
	{"machine.model", `"386"`, []string{
		"machine = 386", "[machine]\nmodel = 386", `model = "80386"`, "model = i386", "machine = 386\n[machine]\nmhz = 40", "machine = {model = 386}",
	}},
	{"machine.model", `"xt"`, []string{"model = XT", "model = ‘xt’", "model = „xt“", `model = "PC/XT"`, "model = \"\"\"\nxt\"\"\""}},
	{"machine.mhz", "4.77", []string{"mhz = 4.77", "MHz = 4,77", `mhz = "4.77 MHz"`, "model = xt"}},
	{"machine.start", `"13:05:00"`, []string{
		"start = 13:05:00", `start = "13:05:00"`, "start = 13:05", "start = 1:05 PM", "start: 13:05:00", "start = 13:05:00.000",
	}},
	{"game.pacing", `"double-tick"`, []string{"pacing = double-tick", `pacing = "Double_Tick"`, "pacing = “double–tick”", "pacing = double tick", "pacing = \x93double\x96tick\x94"}},
	{"game.fps", "18.2", []string{"fps = 18.2", "fps = 18,2", `fps = "18.2 fps"`}},
	{"machine.mhz", "10", []string{"mhz = 10", "model = \"m\xe1quina\"\n[machines.\"m\xe1quina\"]\nbase = xt\nmhz = 10", "mhz = 0xA"}},
	{"game.clock", `"timegettime"`, []string{`clock = "timeGetTime"`, "pacing = frame-cap"}},
	{"game.seed", "18446744073709551615", []string{"seed = 18446744073709551615"}},
	{"video.crt", "true", []string{"crt = true", "CRT = True", `crt = "yes"`, "crt = on", "crt = 1"}},
	{"video.scale", "2", []string{"scale = 2", "scale = 2x"}},
	{"sound.volume", "50", []string{"volume = 50", "volume = 50%", `volume = "50 %"`}},
}

func TestAsPeopleTypeIt(t *testing.T) {
	inEmptyFolders(t)
	for _, tt := range asTyped {
		for _, text := range tt.files {
			save(t, FileName, text)
			l, err := Load(atomicfile.OS, Flags{})
			if got := valueOf(l, standard, tt.key).Value; err != nil || got != tt.want {
				t.Errorf("%q: %s = %s (%v), want %s", text, tt.key, got, err, tt.want)
			}
		}
	}
}

var mistakes = []struct{ text, want string }{
	{"[timer]\ndivisor = 1", `2: divisor 1 is out of range: use 2 to 65536`},
	{"[timer]\r\n\r\ndivisor = 70000", `3: divisor 70000 is out of range`},
	{"divisor = -5", `1: divisor -5 is out of range`},
	{"divisor = −5", `1: divisor -5 is out of range`},
	{"divisor = 99999999999999999999", `1: divisor "9+" is out of range: use 2 to 65536`},
	{"divisor = 19.886", `1: divisor "19.886" is not a whole number`},
	{"divisor = 20.000", `1: divisor "20.000" is not a whole number`},
	{"divisor = 19;886", `1: divisor "19;886" is not a number`},
	{"divisor = 19886 60", `1: divisor "19886 60" is not a number`},
	{"divisor = true", `1: divisor "true" is not a number`},
	{`divisor = "60 Hz"`, `1: divisor "60 Hz" is a rate: give it as hz`},
	{"divisor = [1, 2]", `1: "divisor" holds several values`},
	{"divisor =", `1: "divisor" has no value`},
	{"divisor 19886", `1: cannot read "divisor 19886": write key = value`},
	{"hz = 10", `1: rate 10 Hz is too slow: the slowest is 18.2 Hz`},
	{"hz = 0", `1: rate 0 Hz is too slow`},
	{"hz = 1e9", `1: rate 1e\+09 Hz is too fast`},
	{"hz = nan", `1: rate "nan" is not a number`},
	{"hz = 59,940", `1: rate "59,940" could mean 59940 or 59.940`},
	{"[timer]\ndivisor = 19886\nhz = 60", `3: hz = 60 and divisor = 19886 on line 2 both set the tick rate: keep one`},
	{"hz = 60\n[timer]\nDIVISOR = 2", `3: divisor = 2 and hz = 60 on line 1`},
	{"divisor = 100\nDivisor = 200", `2: divisor is set to "200" here and to "100" on line 1`},
	{"[sound]\nhz = 48000", `2: hz is under \[sound\]: move it under \[timer\]`},
	{"[timer]\nmhz = 1.19", `2: mhz is under \[timer\]: move it under \[machine\]`},
	{"[timer]\ndivsor = 100", `2: unknown key "divsor": did you mean "divisor"\?`},
	{"machien = 386", `1: unknown key "machien": did you mean "machine"\?`},
	{"[sound]\nnonsense = 1", `2: unknown key "nonsense": use volume or mute`},
	{"\n[timr]", `2: unknown section "timr": did you mean "timer"\?`},
	{"[timer", `1: cannot read "\[timer": write a section like \[timer\]`},
	{"timer = {\ndivisor = 3", `1: cannot read "timer = {"`},
	{"model = pentum", `1: unknown machine "pentum": did you mean "pentium"\?`},
	{"model = 8086", `1: unknown machine "8086": for that CPU, use xt`},
	{`model = "xt`, `1: .* has a quote on one side only: write "xt"`},
	{`model = ""`, `1: unknown machine "": use xt, 286`},
	{"mhz = 0", `1: a CPU clock of 0 MHz is out of range`},
	{"chip = 8255", `1: unknown timer chip "8255": use 8253 or 8254`},
	{"bios_clock = stoped", `1: unknown BIOS clock "stoped": did you mean "stopped"\?`},
	{"pacing = elapsd", `1: unknown pacing method "elapsd": did you mean "elapsed"\?`},
	{"clock = boss", `1: unknown clock "boss"`},
	{"start = 25:00:00", `1: start "25:00:00" is not a time of day: use HH:MM:SS`},
	{"start = 1992-01-01", `1: start "1992-01-01" is not a time of day`},
	{"seed = -1", `1: seed -1 is out of range`},
	{"volume = 0.5", `1: volume "0.5" is not a whole number: use 0 to 100`},
	{"volume = 1.0", `1: volume 1.0 could mean 1 or 100`},
	{"volume = 101", `1: volume 101 is out of range`},
	{"mute = maybe", `1: "maybe" is neither on nor off: use true or false`},
	{"divisor = 1\n[timer", `1: divisor 1`},
}

func TestMistakesNameTheLineAndTheWayOut(t *testing.T) {
	inEmptyFolders(t)
	for _, tt := range mistakes {
		save(t, FileName, tt.text)
		if _, err := Load(atomicfile.OS, Flags{}); err == nil || !regexp.MustCompile(`^retro\.toml:`+tt.want).MatchString(err.Error()) {
			t.Errorf("%q: got %v, want retro.toml:%s", tt.text, err, tt.want)
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	inEmptyFolders(t)
	save(t, "huge", strings.Repeat("\n", maxSize+1))
	save(t, "picture", "\x89PNG\x00\x00\x00")
	save(t, "unmarked", utf16(unicode.LittleEndian, unicode.IgnoreBOM, "divisor = 19886"))
	for path, want := range map[string]string{
		"unmarked": "UTF-16 with no byte order mark", "huge": "the limit is 1 MiB", "picture": "not a text file", ".": "name a TOML file", "absent": "retro config init",
	} {
		if _, err := Load(atomicfile.OS, Flags{Path: path}); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want its name and %q", path, err, want)
		}
	}
}

func TestAnyLineOfTheTemplateCanBeUncommented(t *testing.T) {
	lines, set := strings.Split(template(), "\n"), map[*key]bool{}
	for i, line := range lines {
		if line != "" && line[0] != '#' {
			t.Errorf("%q is not commented out", line)
		}
		lines[i] = strings.TrimPrefix(line, "#")
		text := strings.Join(lines, "\n")
		lines[i] = line
		file, err := parse(FileName, text)
		if err = errors.Join(err, toml.Unmarshal([]byte(text), new(map[string]any))); err != nil {
			t.Errorf("with %q in use: %v", line, err)
		}
		for _, e := range file {
			set[e.key] = true
		}
	}
	if len(set) != len(table) {
		t.Errorf("the template offers %d keys of %d", len(set), len(table))
	}
}

func TestInitNeverOverwrites(t *testing.T) {
	inEmptyFolders(t)
	save(t, FileName, "hz = 60")
	if err := Init(atomicfile.OS, FileName); err == nil || !strings.Contains(err.Error(), "already exists") {
		t.Errorf("got %v", err)
	}
	if text, _ := os.ReadFile(FileName); string(text) != "hz = 60" {
		t.Errorf("the file now holds %q", text)
	}
	if err := Init(atomicfile.OS, "absent/retro.toml"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("in a folder that is not there: %v", err)
	}
}

func TestTheManualNamesEveryKey(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/config.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, k := range flagged {
		if !strings.Contains(string(manual), "| `"+k.name+"` | `--"+k.flag+"` |") {
			t.Errorf("docs/config.md has no row for %s and --%s", k.name, k.flag)
		}
	}
}

// FuzzFile checks that any text gives either settings that a machine takes, and
// that "config show" writes back unchanged, or one line that names its place.
func FuzzFile(f *testing.F) {
	for _, tt := range asTyped {
		f.Add(tt.files[0])
		f.Add(tt.files[len(tt.files)-1])
	}
	for _, tt := range mistakes {
		f.Add(tt.text)
	}
	oneLine := regexp.MustCompile(`^f:[1-9]\d*: [^\n]+$`)
	f.Fuzz(func(t *testing.T, text string) {
		file, err := parse("f", text)
		if err != nil {
			if !oneLine.MatchString(err.Error()) || len(err.Error()) > 1500 {
				t.Fatalf("a poor error: %q", err)
			}
			return
		}
		l := Layers{file: file}
		if err := l.Over(standard).Machine.Check(); err != nil {
			t.Fatal(err)
		}
		for _, v := range l.Values(standard) {
			if file[v.Key].defines != "" {
				continue // it takes several lines
			}
			again, err := parse("f", v.Key+" = "+v.Value)
			if got := valueOf(Layers{file: again}, standard, v.Key).Value; err != nil || got != v.Value && v.Value != `""` {
				t.Fatalf("%s = %s reads back as %s (%v)", v.Key, v.Value, got, err)
			}
		}
	})
}
