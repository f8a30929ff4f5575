package runtime_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/retro/retro/internal/testkit/soundtest"
	"github.com/retro/retro/runtime"
)

// pure is a sine wave that starts and stops at once.
var pure = runtime.Instrument{0, 0x21, 0x3F, 0, 0, 0xF0, 0, 0x0F}

const fullVoice = 4084

// A take is what a game has played.
type take []int16

func (s take) between(fromMS, toMS int) []int16 {
	return s[fromMS*runtime.SampleRate/1000 : toMS*runtime.SampleRate/1000]
}

// record runs a game that then idles, with a tick of 10 ms.
func record(t *testing.T, machine, card string, length time.Duration, game func(*runtime.PC)) (sound take, _ runtime.Stats) {
	var began time.Duration // setting the video mode comes first
	m := start(t, runtime.Config{Divisor: 11932, Machine: machine, Sound: card}, func(pc *runtime.PC) error {
		began = pc.Now()
		game(pc)
		return idle(pc)
	})
	check(t, "Listen", m.Listen(func(samples []int16) { sound = append(sound, samples...) }), nil)
	stats := run(t, m, length+time.Second)
	return sound[began*runtime.SampleRate/time.Second:], stats
}

func sineSample(hz, size float64) *runtime.Sample {
	file := []byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x44\xAC\x00\x00\x88\x58\x01\x00\x02\x00\x10\x00data\x44\xAC\x00\x00")
	for i := range 22050 { // half a second
		file = binary.LittleEndian.AppendUint16(file, uint16(int16(size*math.Sin(2*math.Pi*hz*float64(i)/44100))))
	}
	return runtime.Must(runtime.SampleFromWAV(file))
}

func TestASongsPartsSoundTogetherAndRepeat(t *testing.T) {
	song := runtime.Must(runtime.NewSong(
		runtime.Part{Play: "ML O2 A2 >E2", Instrument: pure},
		runtime.Part{Play: "ML O0 F+ P", Instrument: pure, Quieter: 6},
	))
	sound, _ := record(t, "486", "adlib", 3500*time.Millisecond, func(pc *runtime.PC) {
		pc.PlaySong(song)
		pc.Sleep(2500 * time.Millisecond)
		pc.PauseMusic(true)
		pc.PlayOn(pure, runtime.Note{Hz: 1000, Length: 500 * time.Millisecond})
	})
	for from, want := range map[int][4]float64{0: {1, 0, 0.5, 0}, 500: {1, 0, 0, 0}, 1000: {0, 1, 0.5, 0}, 1500: {0, 1, 0, 0}, 2000: {1, 0, 0.5, 0}, 2500: {0, 0, 0, 1}, 3000: {}} {
		for i, hz := range []float64{440, 659.26, 92.5, 1000} {
			checkNear(t, "the share of a full voice", soundtest.Amplitude(sound.between(from+50, from+450), hz)/fullVoice, want[i], 0.02)
		}
	}
}

func TestLowNotesAreInTune(t *testing.T) {
	sound, _ := record(t, "486", "sb", time.Second, func(pc *runtime.PC) { pc.PlayOn(pure, runtime.Must(runtime.Tune("O0 C1"))...) })
	checkNear(t, "Hz of the lowest C", soundtest.Pitch(sound.between(200, 1000)), 65.406, 0.07)
}

func TestEachInstrumentSoundsAndThenStops(t *testing.T) {
	for _, i := range []runtime.Instrument{{}, runtime.Bell(), runtime.Bass(), runtime.Organ(), runtime.Strings(), runtime.Flute(), runtime.Brass(), runtime.Drum(), runtime.Snare()} {
		sound, _ := record(t, "486", "sb", 3*time.Second, func(pc *runtime.PC) { pc.PlayOn(i, runtime.Note{Hz: 220, Length: time.Second / 4}) })
		if first, last := soundtest.Peak(sound.between(0, 250)), soundtest.Peak(sound.between(2900, 3000)); first < fullVoice*3/4 || last > fullVoice/50 {
			t.Errorf("% X peaks at %d, and later at %d", i, first, last)
		}
	}
}

func TestSamplesAreMixedOverASong(t *testing.T) {
	song := runtime.Must(runtime.NewSong(runtime.Part{Play: "ML O2 A1", Instrument: pure}))
	pitches := []float64{200, 300, 600, 700}
	for _, machine := range []string{"xt", "286", "486"} {
		sound, stats := record(t, machine, "sb", time.Second, func(pc *runtime.PC) {
			pc.PlaySong(song)
			for _, hz := range pitches {
				pc.MixSample(sineSample(hz, 7000))
			}
		})
		for _, hz := range pitches { // the DAC has half of the range
			checkNear(t, machine+": a sample", soundtest.Amplitude(sound.between(200, 500), hz), 3500, 250)
			checkNear(t, machine+": after its end", soundtest.Amplitude(sound.between(700, 1000), hz), 0, 10)
		}
		checkNear(t, machine+": the song", soundtest.Amplitude(sound.between(200, 500), 440), fullVoice, 80)
		check(t, machine+": ticks for the game", stats.GameClock, 199)
	}
}

func TestLoudSamplesAreTurnedDownAndCanBeStopped(t *testing.T) {
	loud := sineSample(500, 32000)
	sound, _ := record(t, "486", "sb", time.Second, func(pc *runtime.PC) {
		for range 9 {
			pc.MixSample(loud)
		}
		pc.Sleep(300 * time.Millisecond)
		pc.MixSample(nil)
		pc.Sleep(300 * time.Millisecond)
		pc.MixSample(loud)
	})
	checkNear(t, "the third harmonic", soundtest.Amplitude(sound.between(100, 300), 1500), 0, 100)
	checkNear(t, "stopped", soundtest.Peak(sound.between(450, 600)), 0, 2)
	checkNear(t, "started again", soundtest.Amplitude(sound.between(700, 900), 500), 10000, 6000)
}

func TestWithNoCardTheSpeakerGetsTheSameCalls(t *testing.T) {
	const melody = "L16 O2 C E G"
	song, notes, sample := runtime.Must(runtime.NewSong(runtime.Part{Play: melody}, runtime.Part{Play: "C1"})), runtime.Must(runtime.Tune(melody)), sineSample(300, 9000)
	onSpeaker := func(pc *runtime.PC) {
		pc.Music(notes...)
		pc.Sleep(400 * time.Millisecond)
		pc.Play(notes[2])
		pc.Sleep(200 * time.Millisecond)
		pc.PlaySample(sample)
	}
	want, _ := record(t, "xt", "", time.Second, onSpeaker)
	got, _ := record(t, "xt", "", time.Second, func(pc *runtime.PC) {
		pc.PlaySong(song)
		pc.Sleep(400 * time.Millisecond)
		pc.PlayOn(pure, notes[2])
		pc.Sleep(200 * time.Millisecond)
		pc.MixSample(sample)
	})
	withCard, _ := record(t, "xt", "sb", time.Second, onSpeaker)
	check(t, "the card's calls", slices.Equal(got, want) && soundtest.Peak(got) > 8000, true)
	check(t, "the speaker's calls beside a card", slices.Equal(withCard, want), true)
}

func TestBadSongsNameThePart(t *testing.T) {
	for want, parts := range map[string][]runtime.Part{
		"cannot have 0 parts: use 1 to 8":          nil,
		"cannot have 9 parts":                      make([]runtime.Part, 9),
		"part 2 of the song: line 1, column 3":     {{Play: "C"}, {Play: "C H"}},
		"part 1 of the song cannot be -1 dB quiet": {{Quieter: -1}},
	} {
		_, err := runtime.NewSong(parts...)
		checkError(t, err, want)
	}
}
