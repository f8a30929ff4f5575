package workbench

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/retro/retro/internal/workbench/script"
)

// report runs a script, in which ; also ends a line.
func report(t *testing.T, text string, explain bool) string {
	t.Helper()
	cases, err := script.Parse("t.pit", strings.NewReader(strings.ReplaceAll(text, "; ", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if _, err := Report(&out, cases, explain); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestReferenceCases(t *testing.T) {
	for file, want := range map[string]string{
		"testdata/datasheet.pit": "133 passed, 0 failed\n",
		"testdata/consensus.pit": "300 passed, 0 failed\n",
	} {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		cases, err := script.Parse(file, strings.NewReader(string(text)))
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if _, err := Report(&out, cases, false); err != nil || out.String() != want {
			t.Errorf("%s:\n%s", file, &out)
		}
	}
}

func TestReport(t *testing.T) {
	got := report(t, `case wrong thrice
write 43 14
write 40 03
wave 0 1111
read 40 = 07
out 0 = 0
case right
out 0 = 0
case curious
write 43 14
write 40 2A
clock 1
read 40
out 0`, false)
	want := `t.pit:4: case wrong thrice: wave 0: expected 1111, found 1101 (first wrong at pulse 3)
t.pit:5: case wrong thrice: read 40: expected 07, found 03
t.pit:6: case wrong thrice: out 0: expected 0, found 1
case curious
read 40 = 2A
out 0 = 1
2 passed, 1 failed
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestLongWaveIsCutToTheFault(t *testing.T) {
	got := report(t, "write 43 14; write 40 64; wave 0 "+strings.Repeat("1", 150), false)
	want := "found ..." + strings.Repeat("1", 23) + "0" + strings.Repeat("1", 24) + "... (first wrong at pulse 100)"
	if !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestExplain(t *testing.T) {
	// Each row's words are those for its last command.
	for _, tt := range []struct{ script, want string }{
		{"write 43 B6", "counter 2: mode 3 (square wave), low byte then high byte, binary; OUT goes high"},
		{"write 43 5D", "counter 1: mode 2 (rate generator, written as 6), low byte only, BCD"},
		{"write 41 12", "counter 1: ignored, as it has had no control word"},
		{"write 43 36; write 40 AE", "low byte of a count; the high byte is next"},
		{"write 43 36; write 40 AE; write 41 07; write 40 4D", "count 19886 (4DAEh), 60.0011 Hz in a PC; the next pulse loads it"},
		{"write 43 36; write 40 00; write 40 00", "count 0, which means 65536, 18.2065 Hz"},
		{"write 43 54; write 41 12", "count 18 (0012h), 66.288 kHz"},
		{"write 43 20; write 40 10", "count 4096 (1000h), 3.433 ms"},
		{"write 43 13; write 40 12", "count 12, 10.06 µs in a PC; it waits for GATE to rise"},
		{"write 43 11; write 40 1F", "count 1Fh, which is not valid BCD and acts as 25"},
		{"write 43 16; write 40 01", "count 1, which is illegal in this mode and acts as 65536"},
		{"write 43 14; write 40 09; clock 2; write 40 05", "it loads when this period ends"},
		{"write 43 16; write 40 09; clock 2; write 40 05", "it loads when this half period ends"},
		{"write 43 30; write 40 01; write 40 00; clock 2; write 40 05", "counting stops until the high byte comes; OUT goes low"},
		{"write 43 14; write 40 20; clock 3; write 43 00", "counter 0: latch the count, 30"},
		{"write 43 34; write 43 00; write 43 00", "ignored (the last is still unread)"},
		{"write 43 34; read 40; write 43 00", "ignored between the two bytes of a read"},
		{"write 43 EA", "read-back: counter 0: latch the status; counter 2: latch the status"},
		{"write 43 E4; write 43 C4", "counter 1: status latch ignored (the last is still unread) and latch the count, 0"},
		{"write 43 FE", "read-back: it selects nothing"},
		{"chip 8253; write 43 C2", "only the 8254 has this command"},
		{"write 43 36; write 43 C2; read 40", "status: OUT high, count not yet loaded, mode 3"},
		{"write 43 36; write 43 00; read 40; read 40", "high byte of the latched count"},
		{"write 43 36; read 40", "low byte of the live count"},
		{"read 43", "nothing drives the bus"},
		{"write 43 14; write 40 02; clock 2; gate 0 0", "GATE falls and counting stops; OUT goes high"},
		{"write 43 12; gate 0 0; gate 0 1", "there is no count yet"},
		{"write 43 12; write 40 02; gate 0 0; gate 0 1", "the next pulse loads the count"},
		{"write 43 10; write 40 02; gate 0 0; clock 1; gate 0 1", "GATE rises and lets it count"},
		{"gate 1 1", "counter 1: GATE is already high"},
	} {
		lines := strings.Split(report(t, tt.script, true), "\n")
		if got := lines[len(lines)-3]; !strings.Contains(got, tt.want) {
			t.Errorf("%s:\n got %s\nwant %s", tt.script, got, tt.want)
		}
	}
}
