package config

import (
	"strings"
	"testing"

	"github.com/retro/retro/internal/run"
)

func TestALinkHasOnlyTheFlagsThatMatter(t *testing.T) {
	defaults := Defaults(run.Defaults())
	for given, want := range map[string]string{
		"machine=486 divisor=0":     "",
		"hz=60 crt=true":            "--divisor=19886 --crt=true",
		"machine=xt":                "--machine=xt", // its chip and its clock follow
		"machine=xt chip=8254":      "--chip=8254 --machine=xt",
		"machine=386 mhz=40":        "--machine=386 --mhz=40",
		"pacing=elapsed":            "--pacing=elapsed",
		"pacing=elapsed clock=pit":  "--pacing=elapsed --clock=pit",
		"divisor=2 seed=7 divisor=": "--seed=7",
	} {
		var l Layers
		for setting := range strings.FieldsSeq(given) {
			flag, text, _ := strings.Cut(setting, "=")
			var err error
			if l, err = l.With(flag, text); err != nil {
				t.Fatal(err)
			}
		}
		if got := strings.Join(l.Over(defaults).FlagsFrom(defaults), " "); got != want {
			t.Errorf("%s: got %q, want %q", given, got, want)
		}
	}
}
