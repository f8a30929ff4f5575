package textfile

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"µs, 時計\t\uFFFD\n":           "µs, 時計\t\uFFFD\n",
		"\x1b]0;title\a\r\x00\n":     `\x1b]0;title\x07\x0d\x00` + "\n",
		"\u009b2J\x7f\n":             `\u009b2J\u007f` + "\n",
		"a\u202egpj\u2066\u2028\n":   `a\u202egpj\u2066\u2028` + "\n",
		"caf\xe9 \x9b \xe2\x80\n":    `caf\xe9 \x9b \xe2\x80` + "\n",
		"\xf0\x9f\x98\x80\xf0\x9f\n": "😀" + `\xf0\x9f` + "\n",
	} {
		if got := Escape(text); got != want {
			t.Errorf("Escape(%q) = %q, want %q", text, got, want)
		}
		var out strings.Builder
		e := Escaper{To: &out}
		for i := range len(text) {
			_, _ = e.Write([]byte{text[i]})
		}
		if out.String() != want {
			t.Errorf("%q a byte at a time gave %q, want %q", text, &out, want)
		}
	}
}

func TestEscapedJSONMeansTheSame(t *testing.T) {
	var all []rune
	for r := range rune(0x3000) {
		all = append(all, '\\', r)
	}
	encoded, _ := json.Marshal(string(all))
	var back string
	if err := json.Unmarshal([]byte(Escape(string(encoded))), &back); err != nil || back != string(all) {
		t.Errorf("the string changed: %v", err)
	}
}
