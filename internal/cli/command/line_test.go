package command

import (
	"path/filepath"
	"testing"
)

func TestAReportsCommandHasNoFullPaths(t *testing.T) {
	full := filepath.Join(t.TempDir(), "my game.exe")
	got := Line([]string{"retro", "inspect", full, "--report=" + full, "--config", "../../taxes/c.toml", "--keys", "1s:mouse@1/2", "games/a.com", "--", "/x"})
	if want := "retro inspect 'my game.exe' '--report=my game.exe' --config c.toml --keys '1s:mouse@1/2' games/a.com -- /x"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
