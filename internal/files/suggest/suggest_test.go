package suggest

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	names := []string{"letter", "bricks", "skyguard", "maze", "xt", "286", "386", "pentium", "divisor", "hz", "a"}
	for word, want := range map[string]string{
		"brick": "bricks", "BRICKS": "bricks", "brikcs": "bricks", "mzae": "maze", "sky": "skyguard",
		"leter": "letter", "divsor": "divisor", "divider": "divisor", "pentium2": "pentium", "386dx": "386",
		"zh": "hz", "doom": "", "q": "", "": "", strings.Repeat("letter", 1000): "",
	} {
		if got, ok := Nearest(word, names); got != want || ok != (want != "") {
			t.Errorf("Nearest(%.20q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}

func TestHint(t *testing.T) {
	names := []string{"kept", "fast", "stopped"}
	for word, want := range map[string]string{"stoped": `did you mean "stopped"?`, "banana": "use kept, fast or stopped"} {
		if got := Hint(word, names); got != want {
			t.Errorf("Hint(%q) = %s, want %s", word, got, want)
		}
	}
}

func TestAnotherScriptIsNearNothing(t *testing.T) {
	if name, ok := Nearest("ゲームの名前", []string{"esc", "bricks"}); ok {
		t.Errorf("suggested %q", name)
	}
}
