package keyscript_test

import (
	"testing"

	"github.com/retro/retro/internal/run/keyscript"
)

func TestAScriptIsWrittenAsItIsRead(t *testing.T) {
	for _, text := range []string{
		"", "1s:space,2s:+left,2.5s:a,3s:-left", "1s:+up", "500ms:mouse@160/100,1s:click,2s:+rightclick", "1s:stick@-100/0,2s:pada", "1s:comma,2s:minus",
	} {
		script, err := keyscript.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := script.String(); got != text {
			t.Errorf("%q is written as %q", text, got)
		}
	}
}
