package recording

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/run"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must(t, err)
	return data
}

func TestHashesChain(t *testing.T) {
	// head -c 32 /dev/zero | sha256sum
	first := Hash("").Next([32]byte{})
	if first != "66687aadf862bd77" || first.Next([32]byte{}) == first {
		t.Errorf("the first hash is %s, and the second %s", first, first.Next([32]byte{}))
	}
}

func TestEveryPrefixIsARecording(t *testing.T) {
	data := fixture(t, "version1.rec")
	var want time.Duration
	for n := bytes.IndexByte(data, '\n'); n < len(data); n++ {
		var last Entry
		if json.Unmarshal(data[bytes.LastIndexByte(data[:n], '\n')+1:n], &last) == nil {
			want = last.At
		}
		r, err := Parse("a", data[:n])
		if err != nil || r.Length != want || r.Cut != (n < len(data)-1) {
			t.Fatalf("cut at byte %d: %+v, %v", n, r, err)
		}
	}
}

func TestEditorsHabitsAreHarmless(t *testing.T) {
	data := "\uFEFF" + strings.ReplaceAll(string(fixture(t, "version1.rec")), "\n", "\r\n\r\n")
	r, err := Parse("a", []byte(data))
	must(t, err)
	if r.Cut || r.Play().Next() != 100*time.Millisecond {
		t.Errorf("cut %v, and the first entry is at %v", r.Cut, r.Play().Next())
	}
}

func TestRefusals(t *testing.T) {
	good := string(fixture(t, "version1.rec"))
	edit := func(old, with string) string { return strings.Replace(good, old, with, 1) }
	for want, text := range map[string]string{
		"not a recording":                     "",
		"make one with retro run":             "\x89PNG",
		"format 4, and this retro reads up":   `{"format":"retro recording","version":4,"settings":[]}`,
		"first line is damaged (unexpected":   good[:100],
		"divisor 1 is out of range":           edit(`"divisor":65536`, `"divisor":1`),
		"impossible costs":                    edit(`"port_ps":1000000`, `"port_ps":0`),
		`a:2: the recording is damaged (unkn`: edit(`"space"`, `"spaace"`),
		"a:3: the recording is damaged (time": edit(`"ns":200000000`, `"ns":2`),
		"past the limit of 240h":              edit(`"ns":1100000000`, `"ns":9000000000000000000`),
		`unknown kind of event "warp"`:        edit(`"mouse"`, `"warp"`),
		"an event or a hash":                  edit(`"hash"`, `"hush"`),
		"after its end":                       good + good,
	} {
		if _, err := Parse("a", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	huge := filepath.Join(t.TempDir(), "huge")
	must(t, os.WriteFile(huge, []byte(good), 0o666))
	must(t, os.Truncate(huge, MaxSize+1))
	if _, err := Load(atomicfile.OS, huge); err == nil || !strings.Contains(err.Error(), "limit of 256 MiB") {
		t.Errorf("a huge file: %v", err)
	}
}

func TestAProgramIsLookedForNearbyAndItsFoldersAreNotStored(t *testing.T) {
	root := t.TempDir()
	want := []string{"../takes/A.COM", "A.COM", filepath.Join(root, "seen/B.COM"), "../takes/one/a.com", "../takes/one/two/A.COM", "below/A.COM"}
	for _, path := range []string{"takes/A.COM", "here/A.COM", "seen/B.COM", "takes/one/a.com", "takes/one/two/A.COM", "here/below/A.COM", "private/A.COM", "takes/.trash/A.COM"} {
		must(t, os.MkdirAll(filepath.Join(root, filepath.Dir(path)), 0o777))
		must(t, os.WriteFile(filepath.Join(root, path), nil, 0o666))
	}
	t.Chdir(filepath.Join(root, "here"))
	file, err := atomicfile.Create("../takes/a.rec")
	must(t, err)
	_, err = NewWriter(file, Header{Program: Program{Name: "A.COM", DOS: true, Path: "../private/A.COM"}, Settings: run.Defaults()})
	must(t, err)
	must(t, file.Commit())
	if text, _ := os.ReadFile(file.Path()); bytes.Contains(text, []byte("private")) {
		t.Errorf("it names the folder: %s", text)
	}
	r, err := Load(atomicfile.OS, "../takes/a.rec")
	must(t, err)
	defer r.Close()
	expect := func(want ...string) {
		t.Helper()
		got := slices.Collect(r.Places([]string{filepath.Join(root, "gone/A.COM"), filepath.Join(root, "seen/B.COM")}))
		if !slices.EqualFunc(got, want, func(got, want string) bool { return got == filepath.FromSlash(want) }) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect(want...)
	r.Program.Path = "../private/A.COM" // as formats 1 and 2 have it
	expect(append([]string{"../private/A.COM"}, want...)...)
}

func TestADeviceOfALaterReleaseIsNoDamage(t *testing.T) {
	file, err := atomicfile.Create(filepath.Join(t.TempDir(), "a.rec"))
	must(t, err)
	header := Header{Program: Program{Name: "letter"}, Settings: run.Defaults()}
	header.Settings.Model.Devices += " printer"
	_, err = NewWriter(file, header)
	must(t, err)
	must(t, file.Commit())
	want := `: its machine "486" has a device "printer" that this release lacks: use a newer retro`
	if _, err = Load(atomicfile.OS, file.Path()); err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("got %v, want%s", err, want)
	}
}
