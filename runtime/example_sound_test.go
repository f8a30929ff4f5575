package runtime_test

import (
	"fmt"
	"time"

	"github.com/retro/retro/runtime"
)

func ExampleTune() {
	fmt.Println(runtime.Tune("T120 ML O2 L8 C E G >C4."))
	fmt.Println(runtime.Tune("C E O9 G"))
	// Output:
	// [{262 250ms} {330 250ms} {392 250ms} {523 750ms}] <nil>
	// [] line 1, column 5 of the tune, at "O9": the octave must be from 0 to 6
}

func ExampleMust() {
	coin := runtime.Must(runtime.Tune("ML L32 B > E16"))
	fmt.Println(len(coin), "notes")
	// Output: 2 notes
}

func ExamplePC_PauseMusic() {
	runFor(time.Minute, func(pc *runtime.PC) {
		pc.Music(runtime.Must(runtime.Tune("ML O2 C D E F"))...)
		for _, paused := range []bool{true, false} {
			pc.PauseMusic(paused)
			pc.Sleep(time.Second)
			fmt.Println("the speaker is on:", pc.In(0x61)&2 != 0)
		}
	})
	// Output:
	// the speaker is on: false
	// the speaker is on: true
}

// buzzWAV is a file of 2000 values at 8 kHz. A game would embed one with go:embed.
func buzzWAV() []byte {
	file := []byte("RIFF\xF4\x07\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1F\x00\x00\x40\x1F\x00\x00\x01\x00\x08\x00data\xD0\x07\x00\x00")
	for i := range 2000 {
		file = append(file, byte(8*i))
	}
	return file
}

func ExampleSampleFromWAV() {
	_, err := runtime.SampleFromWAV(buzzWAV()[:1000])
	fmt.Println(err)
	// Output: byte 36 of the WAV file: the "data" chunk is cut short, with 956 of its 2000 bytes: save the sound again as a PCM WAV
}

func ExamplePC_PlaySample() {
	buzz := runtime.Must(runtime.SampleFromWAV(buzzWAV()))
	stats := runFor(time.Second, func(pc *runtime.PC) {
		pc.PlaySample(buzz)
		pc.Sleep(time.Second)
	}).Stats()
	fmt.Printf("%d thousand interrupts, and %d ticks for the game\n", stats.Ticks/1000, stats.GameClock)
	// Output: 6 thousand interrupts, and 18 ticks for the game
}

func ExamplePC_PlaySong() {
	song := runtime.Must(runtime.NewSong(
		runtime.Part{Play: "T140 O3 L8 C E G E F A G4", Instrument: runtime.Flute()},
		runtime.Part{Play: "T140 O0 L2 C F", Instrument: runtime.Bass()},
		runtime.Part{Play: "T140 P4 C4", Instrument: runtime.Snare(), Quieter: 12},
	))
	buzz := runtime.Must(runtime.SampleFromWAV(buzzWAV()))
	runFor(time.Minute, func(pc *runtime.PC) {
		pc.PlaySong(song)
		pc.MixSample(buzz)
		pc.PlayOn(runtime.Bell(), runtime.Note{Hz: 880, Length: time.Second / 4})
		pc.Sleep(time.Second / 5)
		fmt.Println("the speaker is on:", pc.In(0x61)&2 != 0)
	})
	// Output: the speaker is on: false
}
