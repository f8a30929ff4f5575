package script

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// plain parses a script and spells it again, with ; between the lines.
func plain(text string) (string, error) {
	cases, err := Parse("dir/t.pit", strings.NewReader(text))
	if err != nil {
		return "", err
	}
	var lines []string
	for c := range cases {
		lines = append(lines, "case "+c.Name)
		for command := range c.Commands {
			lines = append(lines, command.String())
		}
	}
	return strings.Join(lines, "; "), err
}

var spellings = []struct{ text, want string }{
	{"write 43 b6", "write 43 B6"},
	{"\uFEFF\tWRITE\t0X43  0xb6 # tone\r\n\r\n", "write 43 B6"},
	{"write 43h, 0B6H\n\x1A", "write 43 B6"},
	{"write $43 $6", "write 43 06"},
	{"\xFF\xFEo\x00u\x00t\x00 \x001\x00\r\x00\n\x00", "out 1"},
	{"read 40=0b\rread 41", "read 40 = 0B; read 41"},
	{"Out 2 =1\nout\u00A00= 0", "out 2 = 1; out 0 = 0"},
	{"clock 010\nclock 0x10\nclock 10h\nclock 0", "clock 10; clock 16; clock 16; clock 0"},
	{"clock 1,193,182\nclock 65_536", "clock 1193182; clock 65536"},
	{"clock 9223372036854775807", "clock 9223372036854775807"},
	{"wave 1 1100 01", "wave 1 110001"},
	{"; clock 5\nwrite 40 00 ; write the low byte\nout 0;x", "write 40 00; out 0"},
	{"out 0\ncase a;b\t; note\nout 1", "out 0; case a;b; out 1"},
	{"out 0 # " + strings.Repeat("long ", 20_000) + "\nout 1", "out 0; out 1"},
	{"out 0 # \x93caf\xE9\x94\ncase caf\xE9\nout 1", "out 0; case caf\uFFFD; out 1"},
	{"chip 8253\ngate 2 0", "chip 8253; gate 2 0"},
	{"out 0\nCASE  Two  words # note\nout 1", "out 0; case Two words; out 1"},
}

func TestSpellings(t *testing.T) {
	for _, tt := range spellings {
		if got, err := plain(tt.text); err != nil || got != "case t.pit; "+tt.want {
			t.Errorf("%q gave %q, %v; want %q", tt.text, got, err, tt.want)
		}
	}
}

var mistakes = []struct{ text, want string }{
	{"", `: no commands`},
	{"# only a comment\n\n", `: no commands`},
	{"case a", `:1: case a has no commands`},
	{"case a\ncase b\nout 0", `:1: case a has no commands`},
	{"chip 8253\ncase a\nout 0", `:1: .*"chip" after each "case"`},
	{"case\nout 0", `:1: expected "case NAME"`},
	{"case \x1B[2J\nout 0", `:1: .*printable`},
	{"\r\n# two\r\nwirte 43 36", `:3: unknown command "wirte" \(did you mean "write"\?\)`},
	{strings.Repeat("z", 5000), `:1: unknown command "z{30}\.\.\.": expected case, chip, `},
	{", ", `:1: unknown command ","`},
	{"write 43", `:1: the byte is missing: expected "write PP VV"`},
	{"write 44 00", `:1: "44" is not a timer port`},
	{"write 3F 00", `:1: "3F" is not a timer port`},
	{"write 40 100", `:1: "100" is not a byte`},
	{"write 40 -1", `:1: "-1" is not a byte`},
	{"write 40 00 low", `:1: "low" is one word too many`},
	{"out 0\nclock 5; out 0 = 1; out 1", `:2: "out 0 = 1" after the ; could be a command or a comment`},
	{"gate 3 1", `:1: "3" is not a counter.*"gate N 0\|1"`},
	{"gate 0 2", `:1: "2" is not a level`},
	{"clock -1", `:1: "-1" is not a whole number.*"clock N"`},
	{"clock 1.5", `:1: "1.5" is not a whole number`},
	{"clock 1,5", `:1: "1,5" is not a whole number`},
	{"clock 1 000", `:1: "000" is one word too many`},
	{"clock FF", `:1: "FF" is not a whole number`},
	{"clock 9223372036854775808", `:1: .* \(0 to 9223372036854775807\)`},
	{"read 40 FF", `:1: "FF" is not an "=": expected "read PP = VV"`},
	{"read 40 =", `:1: the byte is missing`},
	{"out 43 36", `:1: "43" is not a counter`},
	{"wave 0", `:1: the row of levels is missing`},
	{"wave 0 1021", `:1: "1021" is not a row of levels`},
	{"chip 8255", `:1: "8255" is not a model`},
	{"\x7FELF\x02\x01\x00", `: not a text file`},
}

func TestMistakes(t *testing.T) {
	for _, tt := range mistakes {
		if _, err := plain(tt.text); err == nil || !regexp.MustCompile(`^dir/t\.pit`+tt.want).MatchString(err.Error()) {
			t.Errorf("%.40q gave %v, want %s", tt.text, err, tt.want)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	if _, err := plain(strings.Repeat("#", MaxSize+1)); err == nil || !strings.Contains(err.Error(), "16 MiB") {
		t.Errorf("got %v, want a refusal that names the limit", err)
	}
}

func TestPick(t *testing.T) {
	cases := slices.Values([]Case{{Name: "Square"}, {Name: "square"}, {Name: "strobe"}, {Name: "rate"}, {Name: "latch"}})
	for name, want := range map[string]string{"square": "square", "STROBE": "strobe"} {
		if got, err := Pick(cases, name); err != nil || Names(got) != want {
			t.Errorf("%s gave %v, or picked others than %s", name, err, want)
		}
	}
	for name, want := range map[string]string{"strob": `did you mean "strobe"?`, "xyzzy": "strobe or one of 2 more"} {
		if _, err := Pick(cases, name); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", name, err, want)
		}
	}
}

// Whatever parses must mean the same when spelt plainly; whatever does not gets one line.
func FuzzParse(f *testing.F) {
	for _, tt := range append(spellings, mistakes...) {
		f.Add(tt.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cases, err := Parse("t.pit", strings.NewReader(text))
		if err != nil && (!strings.HasPrefix(err.Error(), "t.pit:") || strings.Contains(err.Error(), "\n")) {
			t.Fatalf("%q gave %q, want one line that starts with the file", text, err)
		}
		if err != nil {
			return
		}
		for c := range cases {
			for command := range c.Commands {
				if again, err := plain(command.String()); err != nil || again != "case t.pit; "+command.String() {
					t.Fatalf("%+v came back as %s, %v", command, again, err)
				}
			}
		}
	})
}
