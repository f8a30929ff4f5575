package store

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/retro/retro/internal/game/guest"
)

func TestDataThatCannotBeReadIsNeverOverwritten(t *testing.T) {
	good, err := os.ReadFile("testdata/data1.json")
	Must(t, err)
	// The fixture holds "123456789", whose CRC-32 is the standard's check value.
	if file, err := dataFormat.Parse(good); string(file.Data) != "123456789" || err != nil {
		t.Errorf("got %q, %v", file.Data, err)
	}
	for text, keptAs := range map[string]string{
		"":                ".damaged",
		string(good[:30]): ".damaged",
		`{"version": 2}`:  "",
		strings.Replace(string(good), "MTIz", "MTIy", 1): ".damaged",
	} {
		home, notice := NewHome(t), ""
		Tree{"saves/" + titleID("a") + ".json": text}.WriteTo(t, home.Root)
		k := Open(home, func(message string) { notice = message }).openGame("a", nil)
		_, data := k.load()
		saveErr := k.save(entered{data: &guest.Saved{Data: []byte("new")}}).err
		kept, err := os.ReadFile(k.place(dataName).Path + keptAs)
		if len(data) > 0 || err != nil || string(kept) != text || (saveErr == nil) != (keptAs != "") || notice == "" {
			t.Errorf("%q: loaded %q; saved with %v; kept %q; said %q", text, data, saveErr, kept, notice)
		}
	}
}

func TestEachTitleHasASafeNameOfItsOwn(t *testing.T) {
	seen, safe := map[string]bool{}, regexp.MustCompile(`^[a-z0-9_]{0,40}-[0-9a-f]{8}$`)
	for _, title := range []string{"Game", "game", "../game", "CON", "游戏", "遊戲", "\xFF", strings.Repeat("long ", 99)} {
		name := titleID(title)
		if seen[name] || !safe.MatchString(name) {
			t.Errorf("%q is saved as %q", title, name)
		}
		seen[name] = true
	}
}
