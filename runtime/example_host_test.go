package runtime_test

import (
	"bytes"
	"fmt"
	"log"
	"time"

	"github.com/retro/retro/runtime"
)

func ok(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// tally is a game that saves a mark, and beeps, for each press of F2.
func tally(pc *runtime.PC) error {
	for range pc.Frames() {
		if pc.KeyPressed(runtime.KeyF2) {
			pc.Play(runtime.Note{Hz: 440, Length: time.Second})
			if err := pc.Save(append(pc.Saved(), '|')); err != nil {
				return err
			}
		}
	}
	return nil
}

func ExampleConfig() {
	config := runtime.Config{Machine: runtime.MachineXT, Pacing: runtime.PacingElapsed, Clock: runtime.ClockBIOS}
	m := runtime.Must(runtime.NewMachine(config, tally))
	defer m.Close()
	ok(m.Run(10 * time.Second))
	fmt.Printf("speed %.1f\n", m.Stats().Speed)
	// Output: speed 1.0
}

func ExamplePC_Save() {
	runFor(time.Second, func(pc *runtime.PC) {
		fmt.Println(pc.Save([]byte("level 3")))
		fmt.Println(pc.Save(make([]byte, runtime.MaxSaved+1)))
		fmt.Printf("%s\n", pc.Saved())
	})
	// Output:
	// <nil>
	// 32769 bytes are too many to save: the limit is 32768
	// level 3
}

func ExampleMachine_SetSaved() {
	m := runtime.Must(runtime.NewMachine(runtime.Config{}, tally))
	defer m.Close()
	ok(m.SetSaved([]byte("||")))
	m.Press(runtime.KeyF2)
	ok(m.Run(time.Second))
	fmt.Printf("%s\n", m.Saved())
	// Output: |||
}

func ExampleMachine_PlayKeys() {
	m := runtime.Must(runtime.NewMachine(runtime.Config{}, tally))
	defer m.Close()
	ok(m.Run(time.Minute))
	ok(m.PlayKeys("1s:f2, 2s:f2, 9s:f2"))
	ok(m.Run(5 * time.Second))
	fmt.Printf("%s\n", m.Saved())
	// Output: ||
}

func ExampleMachine_Listen() {
	m := runtime.Must(runtime.NewMachine(runtime.Config{}, tally))
	defer m.Close()
	var sound []int16
	ok(m.Listen(func(samples []int16) { sound = append(sound, samples...) }))
	m.Press(runtime.KeyF2)
	ok(m.Run(time.Second))
	waves := 0
	for i := runtime.SampleRate / 2; i < len(sound); i++ {
		if sound[i-1] < 0 && sound[i] >= 0 {
			waves++
		}
	}
	fmt.Println(len(sound), "samples, with", waves, "waves in the second half")
	// Output: 48000 samples, with 220 waves in the second half
}

// recordTally plays a short game, and returns its recording.
func recordTally() *bytes.Buffer {
	var recording bytes.Buffer
	m := runtime.Must(runtime.NewMachine(runtime.Config{}, tally))
	defer m.Close()
	ok(m.SetSaved([]byte("old")))
	ok(m.Record(&recording))
	ok(m.PlayKeys("1s:f2"))
	ok(m.Run(3 * time.Second))
	return &recording
}

func ExampleMachine_Record() {
	var recording bytes.Buffer
	m := runtime.Must(runtime.NewMachine(runtime.Config{}, tally))
	ok(m.Record(&recording))
	m.Press(runtime.KeyF2)
	ok(m.Run(time.Second))
	m.Close()
	fmt.Println(bytes.Contains(recording.Bytes(), []byte(`"key":"f2"`)))
	// Output: true
}

func ExampleMachine_Replay() {
	m := runtime.Must(runtime.NewMachine(runtime.Config{}, tally))
	defer m.Close()
	ok(m.Replay(recordTally()))
	ok(m.Run(time.Hour)) // fails if the game does not do what it did
	fmt.Printf("%s after %v\n", m.Saved(), m.Stats().Time)
	// Output: old| after 3s
}
