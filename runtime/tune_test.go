package runtime_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/retro/retro/runtime"
)

func TestTune(t *testing.T) {
	// At 120 a minute a quarter note lasts 500 ms. Concert A is 440 Hz.
	for play, want := range map[string]string{
		"":                         "[]",
		"A":                        "[{1760 437.5ms} {0 62.5ms}]",
		"mb ms o2 a8":              "[{440 187.5ms} {0 62.5ms}]",
		"ML O2 C C# D-2 > C+; <<A": "[{262 500ms} {277 500ms} {277 1s} {554 500ms} {220 500ms}]",
		"ML T60 L2 N34 N0 P1 R":    "[{440 2s} {0 2s} {0 4s} {0 2s}]",
		"ML O2 A. A4.. P8.":        "[{440 750ms} {440 875ms} {0 375ms}]",
		"ML O2 L8 A0 P0 P0. A0.":   "[{440 250ms} {440 375ms}]",
		"ML O6 > B O0 < C N84":     "[{7902 500ms} {65 500ms} {7902 500ms}]",
	} {
		notes, err := runtime.Tune(play)
		check(t, play, fmt.Sprint(notes, err), want+" <nil>")
	}
}

func TestBadTunesNameThePlace(t *testing.T) {
	for play, want := range map[string]string{
		"CDE H":                 `line 1, column 5 of the tune, at "H": no command`,
		"CDE\n  O7":             `line 2, column 3 of the tune, at "O7": the octave must be from 0 to 6`,
		"T":                     "the tempo must be from 32 to 255",
		"C65":                   `at "C65": a length must be from 0 to 64`,
		"L0":                    "a length must be from 1 to 64",
		"L99999999999999999999": "a length must be from 1 to 64",
		"N85":                   "from 0 to 84",
		"O0 C-":                 "outside octaves",
		"MX":                    "use MN",
		"XA$;":                  "no BASIC variables",
		"C♯":                    `column 2 of the tune, at "♯"`,
	} {
		_, err := runtime.Tune(play)
		checkError(t, err, want)
	}
}

func TestPausedMusicHoldsItsPlace(t *testing.T) {
	play(t, runtime.Config{Divisor: 11932}, func(pc *runtime.PC) {
		pc.Music(runtime.Note{Hz: 500, Length: time.Second}, runtime.Note{Hz: 1000, Length: time.Second})
		pc.Sleep(500 * time.Millisecond)
		pc.PauseMusic(true)
		pc.Sleep(time.Second)
		check(t, "paused", pitch(pc), 0)
		pc.PauseMusic(false)
		pc.Sleep(250 * time.Millisecond)
		checkNear(t, "resumed", pitch(pc), 500, 5)
		pc.Sleep(500 * time.Millisecond)
		checkNear(t, "later", pitch(pc), 1000, 10)
	})
}
