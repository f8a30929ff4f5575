package saves

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/retro/retro/internal/files/atomicfile"
)

// The fixture holds "123456789", whose CRC-32 is the standard's check value.
func TestVersion1Opens(t *testing.T) {
	if data, err := (Store{Files: atomicfile.OS, Path: "testdata/v1.json"}).Load(); string(data) != "123456789" || err != nil {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestWhatCannotBeReadIsNeverOverwritten(t *testing.T) {
	good, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	for text, keptAs := range map[string]string{
		"":                ".damaged",
		string(good[:30]): ".damaged",
		`{"version": 2}`:  "",
		strings.Replace(string(good), "MTIz", "MTIy", 1): ".damaged",
	} {
		notice := ""
		s := Store{Files: atomicfile.OS, Path: filepath.Join(t.TempDir(), "a.json"), Notify: func(message string) { notice = message }}
		if err := os.WriteFile(s.Path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		data, loadErr := s.Load()
		saveErr := s.Save([]byte("new"))
		kept, err := os.ReadFile(s.Path + keptAs)
		if aside := keptAs != ""; len(data) > 0 || err != nil || string(kept) != text || (loadErr == nil) != aside || (saveErr == nil) != aside || (notice != "") != aside {
			t.Errorf("%q: loaded %q, %v; saved with %v; kept %q; said %q", text, data, loadErr, saveErr, kept, notice)
		}
	}
}

func TestEachTitleHasASafeNameOfItsOwn(t *testing.T) {
	seen, safe := map[string]bool{}, regexp.MustCompile(`^saves/[a-z0-9_]{0,40}-[0-9a-f]{8}$`)
	for _, title := range []string{"Game", "game", "../game", "CON", "游戏", "遊戲", "\xFF", strings.Repeat("long ", 99)} {
		name := filepath.ToSlash(Name(title))
		if seen[name] || !safe.MatchString(name) {
			t.Errorf("%q is saved as %q", title, name)
		}
		seen[name] = true
	}
}
