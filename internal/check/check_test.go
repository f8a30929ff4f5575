package check_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/retro/retro/internal/check"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
)

var everywhere = flag.Bool("everywhere", false, "check the variants on every machine and at full length, which takes minutes")

func checked(t *testing.T, program run.Program, options check.Options) *check.Report {
	t.Helper()
	report, err := check.Run(t.Context(), program, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// expect holds a report to one finding of a rule, or to none.
func expect(t *testing.T, report *check.Report, rule check.Rule) {
	t.Helper()
	var found []string
	for _, f := range report.Findings {
		found = append(found, string(f.Rule))
	}
	if strings.Join(found, " ") != string(rule) {
		var text bytes.Buffer
		report.Print(&text, "")
		t.Fatalf("found %q, want %q\n%s", found, rule, &text)
	}
}

// briefly is a short check on some machines.
func briefly(t *testing.T, names string) (o check.Options) {
	for name := range strings.FieldsSeq(names) {
		o.Models = append(o.Models, dostest.On(t, name).Model)
	}
	o.Length = 2 * time.Second
	return o
}

// Each program's first line names its rule.
func TestOneGameLoopAndItsBugs(t *testing.T) {
	sources, _ := filepath.Glob("testdata/bugs/*.asm")
	if len(sources) != 18 {
		t.Fatalf("%d programs", len(sources))
	}
	for _, source := range sources {
		name := strings.TrimSuffix(filepath.Base(source), ".asm")
		if !testkit.Long() && name != "noeoi" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(source)
			if err != nil {
				t.Fatal(err)
			}
			rule := strings.Fields(string(text))[2]
			expect(t, checked(t, run.DOS(dostest.File(t, "game.com", nasm.File(t, source))), check.Options{}), check.Rule(strings.TrimPrefix(rule, "none")))
		})
	}
}

// build assembles a variant of a program, and returns the address of its label "bug" if it is wanted.
func build(t *testing.T, source, defines string, blame bool) (run.Program, string) {
	var options []string
	for define := range strings.FieldsSeq(defines) {
		options = append(options, "-D"+define)
	}
	if blame {
		options = append(options, "-DBLAME")
	}
	code := nasm.File(t, filepath.Join("testdata", source+".asm"), options...)
	if source == "compiled" {
		return run.DOS(dostest.File(t, "game.exe", code)), fmt.Sprintf("0810:%04X", binary.LittleEndian.Uint16(code[0x81E:]))
	}
	return run.DOS(dostest.File(t, "game.com", code)), fmt.Sprintf("0800:%04X", binary.LittleEndian.Uint16(code[2:]))
}

func TestBugsOfOtherShapesAndTheirLookAlikes(t *testing.T) {
	const blamed, anywhere = true, false
	seen := map[check.Rule]bool{}
	for _, tt := range []struct {
		source, defines string
		rule            check.Rule
		blame           bool
		on              string // the machines that show it
	}{
		{"compiled", "", "", anywhere, "286"},
		{"compiled", "HALTS KEYBOARD LATE", "", anywhere, "xt"},
		{"compiled", "EOI_SKIPPED", check.NoEOI, blamed, "286"},
		{"compiled", "KEYBOARD KEY_NO_EOI", check.NoEOI, blamed, "286"},
		{"bios", "RTC", check.NoEOI, blamed, "286"},
		{"compiled", "CHAIN_FOURTH", check.BIOSClockFast, anywhere, "286"},
		{"compiled", "CHAIN_SIXTEENTH", check.BIOSClockSlow, anywhere, "286"},
		{"compiled", "OK_CLOCK_PUT_RIGHT", "", anywhere, "286"},
		{"compiled", "OK_OWN_BIOS_COUNT", "", anywhere, "286"},
		{"compiled", "TIMER_HALVED", check.TimerLeft, blamed, "286"},
		{"compiled", "TIMER_HALVED SLOW_EXIT", check.TimerLeft, blamed, "286"},
		{"compiled", "TIMER_STOPPED", check.TimerLeft, blamed, "286"},
		{"compiled", "OK_FFFF", "", anywhere, "286"},
		{"compiled", "VECTOR_8", check.VectorLeft, blamed, "286"},
		{"bios", "HOOK VECTOR_1C", check.VectorLeft, blamed, "286"},
		{"bios", "HOOK RESIDENT_TOO_SMALL", check.VectorLeft, anywhere, "286"},
		{"bios", "HOOK OK_HOOK_PACES", "", anywhere, "286"},
		{"bios", "HOOK OK_RESIDENT", "", anywhere, "286"},
		{"bios", "HOOK OK_RESIDENT_27", "", anywhere, "286"},
		{"compiled", "SPEAKER", check.SpeakerLeft, blamed, "286"},
		{"compiled", "SPEAKER_IN_A_NOTE", check.SpeakerLeft, blamed, "286"},
		{"compiled", "TORN_HIGH_FIRST", check.TornRead, blamed, "286"},
		{"compiled", "TORN_PUSHED AS_A_LONG", check.TornRead, blamed, "286"},
		{"compiled", "TORN_HIGH_FIRST AS_A_LONG", check.TornRead, blamed, "286"},
		{"compiled", "OK_WHOLE_TWICE AS_A_LONG", "", anywhere, "286"},
		{"compiled", "TORN_PUSHED", check.TornRead, blamed, "286"},
		{"compiled", "TORN_LODS HALTS", check.TornRead, blamed, "386"},
		{"compiled", "TORN_BYTES", check.TornRead, blamed, "xt"},
		{"compiled", "OK_HIGH_TWICE", "", anywhere, "286"},
		{"compiled", "OK_LOW_TWICE", "", anywhere, "286"},
		{"compiled", "OK_WHOLE_TWICE", "", anywhere, "286"},
		{"compiled", "OK_PATCHED_UP", "", anywhere, "286"},
		{"compiled", "OK_FLAGGED", "", anywhere, "286"},
		{"compiled", "OK_MASKED", "", anywhere, "286"},
		{"compiled", "OK_AFTER_A_LOOK", "", anywhere, "286"},
		{"compiled", "OK_STI_SHADOW", "", anywhere, "286"},
		{"compiled", "LATE EQUAL_BYTE", check.MissedTick, blamed, "xt"},
		{"compiled", "LATE EQUAL_LONG HALTS", check.MissedTick, anywhere, "xt"},
		{"compiled", "LATE EQUAL_DOWN", check.MissedTick, blamed, "xt"},
		{"bios", "EQUAL_LATE", check.MissedTick, blamed, "xt"},
		{"compiled", "OK_LONG_PAUSE", "", anywhere, "286"},
		{"compiled", "OK_EVERY_FOURTH", "", anywhere, "286"},
		{"bios", "LOW_WORD_HANGS", check.Midnight, blamed, "286"},
		{"bios", "DOS_TIME_HANGS SEEDED", check.Midnight, anywhere, "286"},
		{"bios", "PAUSE_CUT", check.Midnight, blamed, "286"},
		{"bios", "PAUSE_CUT SEEDED", check.Midnight, blamed, "286"},
		{"bios", "JUMPS", check.Midnight, anywhere, "286"},
		{"bios", "OK_ADDS_A_DAY SEEDED", "", anywhere, "286"},
		{"bios", "OK_COUNTS_CHANGES", "", anywhere, "286"},
		{"compiled", "UNLATCHED_2", check.UnlatchedRead, blamed, "286"},
		{"compiled", "OK_SEED", "", anywhere, "286"},
		{"compiled", "OK_RANDOM_BYTES", "", anywhere, "286"},
		{"compiled", "DOS_UNGUARDED", check.DOSInHandler, blamed, "286"},
		{"bios", "HOOK HOOK_PRINTS", check.DOSInHandler, blamed, "286"},
		{"compiled", "OK_INDOS", "", anywhere, "286"},
		{"compiled", "OK_GET_PSP", "", anywhere, "286"},
		{"compiled", "CLOBBER_RARELY", check.RegisterClobbered, blamed, "286"},
		{"compiled", "POPS_SWAPPED", check.RegisterClobbered, anywhere, "286"},
		{"compiled", "FLAGS_LOST", check.RegisterClobbered, anywhere, "286"},
		{"bios", "HOOK HOOK_CLOBBERS", check.RegisterClobbered, blamed, "286"},
		{"compiled", "LONG_SOMETIMES", check.LongHandler, blamed, "xt"},
		{"compiled", "LONG_SOMETIMES MIXES=380", check.LongHandler, blamed, "xt"}, // 1.7 ticks, of which mode 3 holds the second for half
		{"compiled", "PILES_UP", check.LongHandler, blamed, "xt"},
		{"compiled", "OK_LONG_AFTER_EOI", "", anywhere, "xt"},
		{"compiled", "CLI_CHECKSUM", check.InterruptsOff, blamed, "xt"},
		{"compiled", "OK_SHORT_CLI", "", anywhere, "xt"},
		{"bios", "DELAY DELAY_ERROR_200", check.FastCPU, blamed, "286 486"},
		{"bios", "DELAY DELAY_CLAMPED", check.FastCPU, anywhere, "286 486"},
		{"bios", "DELAY DELAY_GIVES_UP", check.FastCPU, blamed, "286 pentium"},
		{"bios", "DELAY", "", anywhere, "286 486"},
		{"bios", "DELAY OK_BY_MODEL", "", anywhere, "xt 386"},
		{"bios", "OK_UNPACED", "", anywhere, "286 386"},
		{"bios", "OK_RETRACE", "", anywhere, "286 386"},
		{"bios", "ANY_KEY HOOK HOOK_CLOBBERS", check.RegisterClobbered, blamed, "286"},
	} {
		if seen[tt.rule] && !testkit.Long() {
			continue
		}
		seen[tt.rule] = true
		t.Run(tt.source+" "+tt.defines, func(t *testing.T) {
			t.Parallel()
			program, bug := build(t, tt.source, tt.defines, tt.blame)
			options := briefly(t, tt.on)
			if *everywhere {
				options = check.Options{}
			}
			report := checked(t, program, options)
			expect(t, report, tt.rule)
			if tt.blame && report.Findings[0].Address != bug {
				t.Errorf("%s, want it at %s", report.Findings[0].Heading(), bug)
			}
		})
	}
	if want := len(check.RuleNames()) + 1; len(seen) != want {
		t.Errorf("%d rules are tried, with none, of %d", len(seen), want)
	}
}

func TestOurExamplesHaveNoBugs(t *testing.T) {
	for _, example := range examples.All() {
		if !testkit.Long() && example.Name != "timer30" {
			continue
		}
		t.Run(example.Name, func(t *testing.T) {
			t.Parallel()
			file, _ := examples.Find(example.Name)
			options := check.Options{}
			if !testkit.Long() {
				options = briefly(t, "286")
			}
			expect(t, checked(t, run.DOS(file), options), "")
		})
	}
}

func TestTwoBugsAreBothFoundAndEitherCanBeIgnored(t *testing.T) {
	program, _ := build(t, "compiled", "CHAIN_FOURTH TORN_PUSHED", false)
	options := briefly(t, "286")
	var progress atomic.Int64
	options.Progress = func(d time.Duration) { progress.Add(int64(d)) }
	expect(t, checked(t, program, options), check.TornRead+" "+check.BIOSClockFast)
	if got := time.Duration(progress.Load()); got != check.Total {
		t.Errorf("progress adds up to %v of %v", got, check.Total)
	}
	options.Ignore = []check.Rule{check.TornRead}
	expect(t, checked(t, program, options), check.BIOSClockFast)
}

func com(t *testing.T, source string) run.Program {
	return run.DOS(dostest.File(t, "t.com", dostest.Assemble(t, source)))
}

func TestWhatWasNotCheckedIsSaid(t *testing.T) {
	report := checked(t, com(t, "again: hlt; jmp again"), briefly(t, "286"))
	if !slices.ContainsFunc(report.Unchecked, func(s string) bool { return strings.Contains(s, "never exited") }) {
		t.Errorf("unchecked: %q", report.Unchecked)
	}
}

func TestAProgramThatFailsEverywhereIsNotPassed(t *testing.T) {
	if _, err := check.Run(t.Context(), com(t, "xor cx,cx; div cx"), briefly(t, "xt 286")); err == nil || !strings.Contains(err.Error(), "divide overflow") {
		t.Errorf("error %v", err)
	}
}

func TestAMachineThatIsTooOldIsNoBug(t *testing.T) {
	report := checked(t, com(t, "cpu 386; mov eax,1; int 20h"), briefly(t, "xt 286 386"))
	expect(t, report, "")
	if !strings.Contains(report.Runs[1].Ending, "later CPU") {
		t.Errorf("the 286 %s", report.Runs[1].Ending)
	}
}

func TestACheckCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := check.Run(ctx, com(t, "jmp $"), check.Options{Models: board.Models()[:2]}); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}
