package guest

import (
	"math/bits"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/dsp"
	"github.com/retro/retro/internal/pc/opl"
)

// An Instrument is runtime.Instrument, which documents it and converts to it.
type Instrument [11]byte

// instrumentRows are the registers that an instrument's pairs of bytes go to. Its last byte is the voice's connection.
var instrumentRows = [...]byte{opl.RegCharacter, opl.RegLevel, opl.RegAttackDecay, opl.RegSustain, opl.RegWave}

// Quieter returns the instrument turned down, by 47 dB at most.
func (i Instrument) Quieter(dB int) Instrument {
	const modulatorLevel, carrierLevel, connection, softest = 2, 3, 10, 0x3F
	for _, at := range []int{carrierLevel, modulatorLevel}[:1+i[connection]&1] {
		i[at] = i[at]&^softest | byte(min(int(i[at]&softest)+dB*4/3, softest))
	}
	return i
}

// MaxParts is the FM chip's voices, less one for effects.
const MaxParts = opl.Voices - 1

// A Part is one voice of a song.
type Part struct {
	Instrument Instrument
	Notes      []Note
}

// An fmVoice is a Voice on one of the chip's.
type fmVoice struct {
	Voice
	instrument Instrument

	// What the chip has been given.
	loaded Instrument
	key    byte // in opl.RegKey
	note   int  // which of the Voice's, as it counts them
}

// synthesizer drives the FM chip. Only INT 8 writes to it, so nothing can come between a register's number and its value.
type synthesizer struct {
	parts  [MaxParts]fmVoice
	effect fmVoice
	ready  bool
}

// HasFM reports whether the machine has a card, free of charge.
func (g *Guest) HasFM() bool { return g.board.Model().Sound != board.SpeakerOnly }

// PlaySong repeats parts on the card, in place of any music. It keeps their notes, and does not change them.
func (g *Guest) PlaySong(parts []Part) {
	g.Music()
	for i, part := range parts {
		v := &g.player.fm.parts[i]
		v.Voice, v.instrument, v.note = Voice{notes: part.Notes, loops: true}, part.Instrument, 0
		for _, n := range part.Notes {
			v.total += n.Length
		}
	}
}

// EffectOn empties and returns the card's voice that plays once.
func (g *Guest) EffectOn(i Instrument) *Voice {
	v := &g.player.fm.effect
	g.clear(&v.Voice, false)
	v.instrument, v.note = i, 0
	return &v.Voice
}

func (s *synthesizer) stopSong() {
	for i := range s.parts {
		s.parts[i].Voice = Voice{}
	}
}

// playFM is INT 8's part in playing the card's notes. It leaves the card alone while it has none.
func (g *Guest) playFM(tick time.Duration) {
	s := &g.player.fm
	for n := range s.parts {
		g.stepVoice(n, &s.parts[n], tick, g.player.paused)
	}
	g.stepVoice(MaxParts, &s.effect, tick, false)
}

func (g *Guest) stepVoice(n int, v *fmVoice, tick time.Duration, paused bool) {
	hz := 0
	if !paused {
		hz, _ = v.advance(tick)
	}

	if v.key&opl.KeyOn != 0 && (hz <= 0 || v.begun != v.note) {
		v.key &^= opl.KeyOn
		g.writeFM(opl.RegKey+byte(n), v.key)
	}
	if hz <= 0 || v.key&opl.KeyOn != 0 {
		return
	}
	if v.loaded != v.instrument {
		v.loaded = v.instrument
		g.loadInstrument(n, v.loaded)
	}
	number, octave := fNumber(hz)
	v.key, v.note = opl.KeyOn|octave<<2|byte(number>>8), v.begun
	g.writeFM(opl.RegPitch+byte(n), byte(number))
	g.writeFM(opl.RegKey+byte(n), v.key)
}

func (g *Guest) loadInstrument(n int, i Instrument) {
	const toCarrier = 3
	if s := &g.player.fm; !s.ready {
		s.ready = true
		g.writeFM(opl.RegTest, opl.EnableWaves)
	}
	for row, reg := range instrumentRows {
		g.writeFM(reg+opl.Slot(n), i[2*row])
		g.writeFM(reg+opl.Slot(n)+toCarrier, i[2*row+1])
	}
	g.writeFM(opl.RegConnection+byte(n), i[len(i)-1])
}

// writeFM waits as long as the chip's manual asks, which is most of what music costs.
func (g *Guest) writeFM(reg, v byte) {
	const afterNumber, afterValue = 3300 * clock.Nanosecond, 23_000 * clock.Nanosecond
	g.Out(board.PortFM, reg)
	g.board.Work(afterNumber)
	g.Out(board.PortFM+1, v)
	g.board.Work(afterValue)
}

// fNumber returns a pitch as the chip takes it. One above its 6.2 kHz is brought down by octaves.
func fNumber(hz int) (number int64, octave byte) {
	const width, highestOctave = 10, 7
	number = inSixtyFourths(min(hz, 1<<20)) << 14 / opl.Clock.Count(time.Second)
	halvings := max(bits.Len64(uint64(number))-width, 0)
	return min((number+1<<halvings/2)>>halvings, 1<<width-1), byte(min(halvings, highestOctave))
}

// inSixtyFourths gives back the fraction that a note of the scale lost, which would put a low one out of tune in a chord.
func inSixtyFourths(hz int) int64 {
	for n := range HighestNote {
		if NoteHz(n+1) == hz {
			return int64(topOctave[n%len(topOctave)]) << (n / len(topOctave))
		}
	}
	return int64(hz) << 6
}

// hushCard lets go of every note and stops the samples, free of charge.
func (g *Guest) hushCard() {
	ports, s := g.board.Firmware(), &g.player.fm
	for n, v := range append(s.parts[:], s.effect) {
		if v.key&opl.KeyOn != 0 {
			ports.Out(board.PortFM, opl.RegKey+byte(n))
			ports.Out(board.PortFM+1, v.key&^opl.KeyOn)
		}
	}
	if g.player.stream.stride != 0 {
		ports.Out(board.PortDSPWrite, dsp.Pause)
	}
}
