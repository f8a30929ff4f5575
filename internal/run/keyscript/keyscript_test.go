package keyscript

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/keys"
)

const ms = time.Millisecond

func press(at time.Duration, k keys.Key) Step { return Step{At: at, Key: k, Down: true} }

func release(at time.Duration, k keys.Key) Step { return Step{At: at, Key: k} }

func TestParse(t *testing.T) {
	const minus = keys.Key(0x0C)
	for text, want := range map[string]Script{
		"": nil,
		"1s:space,2s:+left,3s:-left": {
			press(1000*ms, keys.Space), release(1060*ms, keys.Space),
			press(2000*ms, keys.Left), release(3000*ms, keys.Left),
		},
		" 2S : -Up ,\n0:+ UP, ":              {press(0, keys.Up), release(2000*ms, keys.Up)},
		"; up\r\n0s:+up # go\r2 s:-up\n\x1A": {press(0, keys.Up), release(2000*ms, keys.Up)},
		"0s:+;\n1s:-;":                       {press(0, 0x27), release(1000*ms, 0x27)},
		"0s:-":                               {press(0, minus), release(60*ms, minus)},
		"0s:esc,10ms:esc": {
			press(0, keys.Esc), release(10*ms, keys.Esc), press(10*ms, keys.Esc), release(70*ms, keys.Esc),
		},
		"1s:Right-Click,1s:mouse@ 3/4,2s:stick@-100/9": {
			{Kind: machine.PlugPad, Down: true}, {At: 1000 * ms, Kind: machine.SetButton, Button: machine.MouseRight, Down: true},
			{At: 1000 * ms, Kind: machine.MoveMouse, X: 3, Y: 4}, {At: 1060 * ms, Kind: machine.SetButton, Button: machine.MouseRight},
			{At: 2000 * ms, Kind: machine.MoveStick, X: -100, Y: 9},
		},
		"1,5s:+up,1min:-up":    {press(1500*ms, keys.Up), release(time.Minute, keys.Up)},
		"0s:esc,10ms:-esc":     {press(0, keys.Esc), release(10*ms, keys.Esc)},
		"0s:esc,10ms:+esc":     {press(0, keys.Esc), release(10*ms, keys.Esc), press(10*ms, keys.Esc)},
		"1ms:+ctrl,1ms:+enter": {press(ms, keys.Ctrl), press(ms, keys.Enter)},
	} {
		if got, err := Parse(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("Parse(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestErrorsNameTheWayOut(t *testing.T) {
	for text, want := range map[string]string{
		"1s:a,2s:spcae":                `"2s:spcae": unknown key "spcae": did you mean "space"?`,
		"1s:mouse@10,20":               "as in mouse@160/100",
		"1s:stick@0/101":               "Y from -100 to 100",
		"1s:pen@1/1":                   "only the mouse and the stick",
		"1s:mouseleft":                 "click",
		"1s:clik":                      `did you mean "click"`,
		"1s:xyzzy":                     "use a letter",
		"space":                        "write TIME:KEY",
		"1.5:space":                    "write 1.5s for seconds",
		"1s:1,2,3s:a":                  "a comma parts two entries",
		"space:1s":                     `"space" is not a length of time`,
		"-1s:a":                        "out of range",
		"1s:,":                         "called comma",
		"1s:ctrl+c":                    "1s:+ctrl",
		"1s:a;2s:b":                    "put a comma",
		"1s:a ; go":                    "# before a comment",
		"1s:a 2s:b":                    "put a comma",
		strings.Repeat("1s:a,", 1<<18): "the limit is 1048576",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.30q): %v; want %s", text, err, want)
		}
	}
}

func TestLoad(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"up.txt": "\xFF\xFE1\x00s\x00:\x00+\x00u\x00p\x00\r\x00\n\x00", "empty.txt": "", "bad.txt": "1s:a\n\n2s:spcae"} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for given, file := range map[string]string{"up.txt": "up.txt", "@up.txt": "up.txt", "1s:+up": ""} {
		if got, path, err := Load(atomicfile.OS, given); err != nil || path != file || !slices.Equal(got, Script{press(time.Second, keys.Up)}) {
			t.Errorf("Load(%q) = %v, %q, %v", given, got, path, err)
		}
	}
	for given, want := range map[string]string{
		"empty.txt": "has no keys",
		"bad.txt":   `bad.txt:3: "2s:spcae"`, "gone.txt": "a file that exists", "@gone.txt": `cannot read "gone.txt"`, ".": `cannot read "."`,
	} {
		if _, _, err := Load(atomicfile.OS, given); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Load(%q): %v; want %s", given, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"1s:space,2s:+left,3s:-left", "0:-,0:--", "2562047h47m16.85s:a", "1s:\n\xff", "1s:a,1s:a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		script, err := Parse(text)
		if err != nil && (strings.ContainsAny(err.Error(), "\r\n") || len(err.Error()) > 800) {
			t.Fatalf("not one short line: %q", err)
		}
		if !slices.IsSortedFunc(script, func(a, b Step) int { return cmp.Compare(a.At, b.At) }) {
			t.Fatalf("out of order: %v", script)
		}
		held := map[keys.Key]bool{}
		for _, step := range script {
			held[step.Key] = step.Down
		}
		for key, down := range held {
			if down && !strings.Contains(text, "+") {
				t.Fatalf("%v was only tapped, but stays down", key)
			}
		}
	})
}

func TestOnlyLoadSuggestsAFile(t *testing.T) {
	if _, err := Parse("keys.txt"); err == nil || strings.Contains(err.Error(), "file") {
		t.Errorf("Parse, which reads no file, gave %v", err)
	}
}
