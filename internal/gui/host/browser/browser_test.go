package browser

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/pc/keys"
)

func newFiles() (f *Files, downloads, stored map[string]string) {
	downloads, stored = map[string]string{}, map[string]string{}
	return &Files{
		Download: func(name string, data []byte) { downloads[name] = string(data) },
		Store: func(name string, file *fstest.MapFile) {
			if delete(stored, name); file != nil {
				stored[name] = string(file.Data)
			}
		},
	}, downloads, stored
}

func TestOutputsDownloadAndOwnFilesAreStored(t *testing.T) {
	f, downloads, stored := newFiles()
	scores, _ := f.UserFile("scores.json")
	wav, _ := f.Create("a.wav")
	log, _ := f.Create("a.rec")
	spoilt, _ := f.Create("a.gif")
	for _, out := range []files.Output{wav, log, spoilt} {
		_, _ = out.Write([]byte("0000"))
	}
	err := errors.Join(wav.Patch(1, []byte("12")), wav.Commit(), log.Publish(), files.Write(f, scores, []byte("7")), f.Rename(scores, scores+".old"))
	log.Abort()
	spoilt.Abort()
	if err != nil || !maps.Equal(downloads, map[string]string{"a.wav": "0120", "a.rec": "0000"}) || !maps.Equal(stored, map[string]string{"/retro/scores.json.old": "7"}) {
		t.Errorf("downloaded %v and stored %v (%v)", downloads, stored, err)
	}
	for _, name := range []string{"", ".", "/retro", "../stored/retro/scores.json"} {
		if _, err := f.Create(name); err == nil {
			t.Errorf("%q can be written", name)
		}
	}
}

func TestAFolderKeepsToItself(t *testing.T) {
	f, downloads, stored := newFiles()
	saves := f.Folder("/retro/game")
	if err := errors.Join(saves.WriteFile("A/B.DAT", []byte("b")), saves.WriteFile("C.DAT", nil), saves.MkdirAll("D"), saves.Remove("C.DAT")); err != nil {
		t.Fatal(err)
	}
	if saves.Remove("A") == nil || saves.WriteFile("../scores.json", nil) == nil || saves.WriteFile("A/B.DAT/E", nil) == nil {
		t.Error("a full folder was removed, or a file written outside or under another")
	}
	if err := fstest.TestFS(saves, "A/B.DAT", "D"); err != nil {
		t.Error(err)
	}
	if _, err := fs.Stat(saves, "C.DAT"); !errors.Is(err, fs.ErrNotExist) || stored["/retro/game/A/B.DAT"] != "b" || len(downloads) > 0 {
		t.Errorf("stored %v, downloaded %v, and the removed file gives %v", stored, downloads, err)
	}
}

// The codes are those of the W3C's "UI Events KeyboardEvent code Values", in the order of their scancodes.
func TestEveryKeyHasItsCode(t *testing.T) {
	each := func(prefix, names string) (codes string) {
		for _, name := range names {
			codes += " " + prefix + string(name) + " "
		}
		return codes
	}
	codes := "Escape" + each("Digit", "1234567890") + "Minus Equal Backspace Tab" + each("Key", "QWERTYUIOP") + "BracketLeft BracketRight Enter ControlLeft" +
		each("Key", "ASDFGHJKL") + "Semicolon Quote Backquote ShiftLeft Backslash" + each("Key", "ZXCVBNM") + "Comma Period Slash ShiftRight NumpadMultiply AltLeft Space CapsLock" +
		each("F", "123456789") + "F10 NumLock ScrollLock" + each("Numpad", "789") + "NumpadSubtract" + each("Numpad", "456") + "NumpadAdd" + each("Numpad", "1230") +
		"NumpadDecimal IntlBackslash F11 F12 NumpadEnter ControlRight NumpadDivide AltRight Pause Home ArrowUp PageUp ArrowLeft ArrowRight End ArrowDown PageDown Insert Delete"
	var got []string
	for code := range strings.FieldsSeq(codes) {
		key, _ := keyAt(code)
		got = append(got, key.String())
	}
	if !slices.Equal(got, keys.Names()) {
		t.Errorf("got %q, want %q", got, keys.Names())
	}
}

func TestGamepadsAreTakenAsOne(t *testing.T) {
	const a, start, left = 1 << 0, 1 << 9, 1 << 14 // in the W3C's standard layout
	e, _ := input{Pads: []gamepad{{X: 0.1, Pressed: a | 1<<4}, {X: -1, Y: 1, Pressed: start | left}}}.event("pads")
	if want := (host.Pad{X: -127, Y: 127, Buttons: host.PadA | host.PadStart | host.PadLeft, Plugged: true}); e.Pad != want {
		t.Errorf("got %+v, want %+v", e.Pad, want)
	}
}
