package cli

import (
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"testing"
)

func TestASecondAt50HzHas50OfEachStep(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	for _, line := range []string{"letter", "letter --machine xt", "biostick --at 2s"} {
		var out strings.Builder
		root := rootCommand()
		root.SetOut(&out)
		root.SetArgs(strings.Fields("trace " + line + " --hz 50 --for 1s --json"))
		var trace struct{ TraceEvents []struct{ Name string } }
		if err := root.Execute(); err != nil || json.Unmarshal([]byte(out.String()), &trace) != nil {
			t.Fatalf("%s: %v, after %.200q", line, err, &out)
		}
		counts := map[string]int{}
		for _, e := range trace.TraceEvents {
			counts[e.Name]++
		}
		for name, least := range map[string]int{"IRQ 0": 49, "INT 08h": 49, "EOI": 49, "retrace": 70} {
			if n := counts[name]; n != least && n != least+1 || counts["frame"] < 20 {
				t.Errorf("%s: %d of %s, and %d frames", line, n, name, counts["frame"])
			}
		}
	}
}

func TestAPictureThatIsCutShortSaysSo(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	for length, cut := range map[string]bool{"10ms": false, "1h": true} {
		var said strings.Builder
		root := rootCommand()
		root.SetOut(io.Discard)
		root.SetErr(&said)
		root.SetArgs([]string{"trace", "letter", "--hz", "10000", "--for", length, "--svg", filepath.Join(t.TempDir(), "t.svg")})
		if err := root.Execute(); err != nil || strings.Contains(said.String(), "the picture ends at") != cut {
			t.Errorf("--for %s: %v, after %q", length, err, &said)
		}
	}
}
