package host

import "testing"

func TestAPagesMessagesNameNoFlags(t *testing.T) {
	for said, want := range map[string]string{
		`--divisor: divisor 1 is out of range`:            `divisor 1 is out of range`,
		`--volume: volume 200 is out of range`:            `"volume" in the link: volume 200 is out of range`,
		`MOVZX is too new for the 286: use --machine 386`: `MOVZX is too new for the 286: use machine 386`,
		`Try --video cga.`:                                `Try "video=cga" in the link.`,
		`leave out --keys, or add --resume`:               `leave out "keys", or add "resume" in the link`,
		`unknown flag --divsor: did you mean --divisor?`:  `the link has an unknown setting, "divsor": did you mean "divisor"?`,
		`unknown flag --x: see "retro run --help"`:        `the link has an unknown setting, "x": check the link`,
		`kept as version 3 (see "retro saves")`:           `kept as version 3 (see Saves)`,
		`cannot read my--game.zip`:                        `cannot read my--game.zip`,
	} {
		if got := InPageWords(said); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", said, got, want)
		}
	}
}
