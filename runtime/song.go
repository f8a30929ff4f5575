package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/retro/retro/internal/game/guest"
)

// A Part is one voice of a song.
type Part struct {
	// Play is its notes, as [Tune] reads them. Each is struck anew.
	Play string
	// Instrument plays them. The zero value is [Piano].
	Instrument Instrument
	// Quieter turns it down, by 0 to 47 dB.
	Quieter int
}

// A Song is music for the FM chip of a sound card. It never changes, so games may share one.
type Song struct {
	parts []guest.Part
	lead  []Note
}

// NewSong makes a song of one to eight parts, with the melody first. It lasts as long as
// its longest part. A shorter one repeats until then, so one bar will do for a drum.
func NewSong(parts ...Part) (*Song, error) {
	const softest = 47
	if len(parts) == 0 || len(parts) > guest.MaxParts {
		return nil, fmt.Errorf("a song cannot have %d parts: use 1 to %d", len(parts), guest.MaxParts)
	}
	tunes := make([][]Note, len(parts))
	var length time.Duration
	for i, part := range parts {
		var err error
		if tunes[i], err = Tune(part.Play); err != nil {
			return nil, fmt.Errorf("part %d of the song: %w", i+1, err)
		}
		if part.Quieter < 0 || part.Quieter > softest {
			return nil, fmt.Errorf("part %d of the song cannot be %d dB quieter: use 0 to %d", i+1, part.Quieter, softest)
		}
		length = max(length, lengthOf(tunes[i]))
	}
	song := &Song{lead: tunes[0]}
	for i, part := range parts {
		song.parts = append(song.parts, guest.Part{Instrument: part.Instrument.orPiano().Quieter(part.Quieter), Notes: repeatFor(length, tunes[i])})
	}
	return song, nil
}

func lengthOf(notes []Note) (length time.Duration) {
	for _, n := range notes {
		length += n.Length
	}
	return length
}

// repeatFor fills a length exactly, so that parts never drift apart. What rounding has left over goes to the last note.
func repeatFor(length time.Duration, notes []Note) (all []guest.Note) {
	for i := 0; len(notes) > 0 && length > 0; i++ {
		n := guest.Note(notes[i%len(notes)])
		if n.Length > length-time.Millisecond {
			n.Length = length
		}
		all, length = append(all, n), length-n.Length
	}
	return slices.Clip(all)
}

// PlaySong repeats a song on the sound card, in place of any music, until it or [PC.Music] is
// called again. A nil song stops the music, and [PC.PauseMusic] holds it. The timer interrupt
// starts and ends its notes. With no card, the first part is given to Music.
func (pc *PC) PlaySong(s *Song) {
	if s == nil {
		s = new(Song)
	}
	if g := pc.guest(); g.HasFM() {
		g.PlaySong(s.parts)
	} else {
		pc.Music(s.lead...)
	}
}

// PlayOn sounds the notes once on the sound card, along with any song and in place
// of any earlier ones. It returns at once. With no card, it is [PC.Play].
func (pc *PC) PlayOn(i Instrument, notes ...Note) {
	if g := pc.guest(); g.HasFM() {
		fill(g.EffectOn(i.orPiano()), notes)
	} else {
		pc.Play(notes...)
	}
}

// An Instrument is the registers of one voice of the FM chip, in the order of an SBI file's
// bytes 36 to 46. Its first operator bends the phase of the second, which is the one heard.
// The first of each pair of bytes is the first operator's:
//
//	0, 1  80h tremolo, 40h vibrato, 20h holds its sustain, 10h quicker when high; low digit: multiple of the pitch
//	2, 3  0 (loudest) to 3Fh, in steps of 0.75 dB; 80h, 40h or C0h makes high notes softer
//	4, 5  high digit: attack; low digit: decay. 0 is never, and F at once
//	6, 7  high digit: sustain, in steps of 3 dB down; low digit: release
//	8, 9  the wave: 0 sine, 1 its upper half, 2 both halves upright, 3 their rising quarters
//	10    twice the first operator's feedback, 0 to 7; plus 1 to hear both operators, with no bending
type Instrument [11]byte

func (i Instrument) orPiano() guest.Instrument { return guest.Instrument(cmp.Or(i, Piano())) }

// Piano is struck, and fades.
func Piano() Instrument { return Instrument{0x11, 0x11, 0x92, 0, 0xF2, 0xF2, 0x64, 0x76, 0, 0, 0x06} }

// Bell rings on after its note ends.
func Bell() Instrument { return Instrument{0x07, 0x01, 0x22, 0, 0xF5, 0xF4, 0x53, 0x34, 0, 0, 0} }

// Bass is plucked, for octaves 0 and 1.
func Bass() Instrument { return Instrument{0x21, 0x21, 0x12, 0, 0xF5, 0xF3, 0x47, 0x38, 0, 0, 0x08} }

// Organ starts at once, and holds.
func Organ() Instrument {
	return Instrument{0x22, 0x21, 0x08, 0x03, 0xE0, 0xE0, 0x08, 0x08, 0, 0, 0x07}
}

// Strings swell, for long notes.
func Strings() Instrument { return Instrument{0x61, 0x61, 0x1A, 0, 0x71, 0x61, 0x05, 0x16, 0, 0, 0x0C} }

// Flute is soft and plain.
func Flute() Instrument { return Instrument{0x62, 0x61, 0x26, 0, 0x85, 0x81, 0x37, 0x08, 0, 0, 0x08} }

// Brass is bright, and holds.
func Brass() Instrument { return Instrument{0x21, 0x21, 0x16, 0, 0x83, 0xA1, 0x17, 0x18, 0, 0, 0x0A} }

// Drum is a bass drum in octave 0, and a tom-tom in octave 1.
func Drum() Instrument { return Instrument{0x01, 0x01, 0x0C, 0, 0xFA, 0xF6, 0xFA, 0xF6, 0, 0, 0} }

// Snare is a burst of noise.
func Snare() Instrument { return Instrument{0x2E, 0x01, 0, 0, 0xF0, 0xF7, 0x01, 0xF7, 0, 0, 0x0E} }
