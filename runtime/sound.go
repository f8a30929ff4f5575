package runtime

import (
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/wav"
)

// A Note is a tone on the PC speaker, or a rest if Hz is 0. The timer interrupt
// starts and ends it on the nearest tick, whatever the frame loop is doing.
type Note struct {
	Hz     int
	Length time.Duration
}

// Play sounds the notes once on the speaker, over any music and in place of any earlier ones.
// It returns at once.
func (pc *PC) Play(notes ...Note) { fill(pc.guest().Effect(), notes) }

// Music repeats the notes on the speaker, in place of any music or [Song], until it is called again.
// With none it stops the music.
func (pc *PC) Music(notes ...Note) { fill(pc.guest().Music(), notes) }

// PauseMusic silences the music and holds its place, or lets it go on from there.
// Effects still play. A call of [PC.Music] or [PC.PlaySong] also ends the pause.
func (pc *PC) PauseMusic(paused bool) { pc.guest().PauseMusic(paused) }

// A Sample is a recorded sound. It never changes, so games may share one.
type Sample struct{ forSpeaker, forCard []int16 }

// SampleFromWAV makes a sample from the bytes of an uncompressed WAV file, of any
// depth and from 1 to 384 kHz. Its channels are mixed into one.
func SampleFromWAV(file []byte) (*Sample, error) {
	sound, err := wav.Decode(file)
	if err != nil {
		return nil, err
	}
	return &Sample{sound.Resample(guest.SampleClock()), sound.Resample(guest.StreamClock())}, nil
}

// PlaySample plays a sample once on the speaker, over any notes and in place of any earlier one.
// It returns at once. A nil sample stops the one that is playing.
//
// It is played as RealSound did it: the timer is sped up to 25 kHz, and each
// interrupt sends the speaker a pulse as wide as the wave is high. The game's
// clock and handlers keep their rate. The interrupts take 6% of a 486; a 286 or
// XT gets a lower rate, and whines. A change of divisor or machine ends the sample.
func (pc *PC) PlaySample(s *Sample) {
	if s == nil {
		s = new(Sample)
	}
	pc.guest().PlaySample(s.forSpeaker)
}

// MixSample plays a sample once on the Sound Blaster, along with the music and up to seven
// others; a ninth ends the oldest. It returns at once. A nil sample stops them all.
// With no Sound Blaster, it is [PC.PlaySample].
//
// The card's interrupt mixes them at 22 kHz, or at less on a 286 or XT, and leaves the timer alone.
func (pc *PC) MixSample(s *Sample) {
	switch g := pc.guest(); {
	case !g.HasDAC():
		pc.PlaySample(s)
	case s == nil:
		g.MixSample(nil)
	default:
		g.MixSample(s.forCard)
	}
}

func fill(voice *guest.Voice, notes []Note) {
	for _, n := range notes {
		voice.Add(guest.Note(n))
	}
}
