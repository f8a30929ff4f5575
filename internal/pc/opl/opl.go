// Package opl is Yamaha's YM3812, or OPL2: the FM synthesizer of the AdLib and
// the Sound Blaster. It follows the chip's application manual, and published
// studies of its die for the tables, the drums and the two slow oscillators.
//
// The chip is not ticked. A voice catches up when it is written to or played,
// and its samples are worked out only if someone listens and it is loud enough
// to hear. Otherwise its envelopes and phases jump to where they would be, so a
// listener who comes later hears the notes as they then are.
//
// Left out: the speech mode (CSM), the test register, the rounding of the
// floating-point DAC, and the time that the chip needs between writes.
package opl

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// Samples counts the chip's samples. A moment is the number of them since power-on.
type Samples int64

// Clock gives a sample for each 72 pulses of a 315/88 MHz crystal, which is 49,716 Hz.
var Clock = clock.Rate{Pulses: 35, Per: 704 * time.Microsecond}

// Never is later than any moment.
const Never Samples = 1 << 62

// Voices is how many notes the chip can play at once.
const Voices = 9

// The registers. Those from RegCharacter up are the first of a row, with one for each voice or operator.
const (
	RegTest         = 0x01
	regTimer1       = 0x02
	regTimer2       = 0x03
	regTimerControl = 0x04
	regKeySplit     = 0x08
	RegCharacter    = 0x20 // tremolo, vibrato, held sustain, key scaling of rate, multiple
	RegLevel        = 0x40 // key scaling of level, attenuation
	RegAttackDecay  = 0x60
	RegSustain      = 0x80 // and release
	RegPitch        = 0xA0 // the F-number's low byte
	RegKey          = 0xB0 // key, octave, the F-number's top
	regRhythm       = 0xBD
	RegConnection   = 0xC0 // feedback, and whether the operators are added
	RegWave         = 0xE0
)

// Bits of the registers.
const (
	EnableWaves = 1 << 5 // of RegTest
	KeyOn       = 1 << 5 // of RegKey

	splitLower  = 1 << 6 // of regKeySplit
	deepTremolo = 1 << 7 // of regRhythm
	deepVibrato = 1 << 6
	rhythmMode  = 1 << 5
)

// An Output collects the chip's sound. A voice swings by 4084 either way at most, and a drum by twice that.
type Output interface {
	// FM returns the samples from one moment up to another, for the chip to add to.
	FM(from, to Samples) []int32
}

// A Chip is one YM3812. The zero value has just been reset.
type Chip struct {
	voices [Voices]voice
	timers [2]timer
	noise  noise

	test, keySplit, rhythm byte
}

// Write sets a register. Calls come in order of time. With a nil Output, nobody listens.
func (c *Chip) Write(now Samples, reg, v byte, out Output) {
	switch n := int(reg & 0xF); {
	case reg == RegTest:
		c.test = v
	case reg >= regTimer1 && reg <= regTimerControl:
		c.writeTimers(now, reg, v)
	case reg == regKeySplit, reg == regRhythm:
		c.writeCommon(now, reg, v, out)
	case reg >= RegPitch && reg < RegWave:
		if n < Voices && reg < RegConnection+Voices {
			c.playVoice(n, now, out)
			c.voices[n].write(reg&0xF0, v)
			c.retune(n)
		}
	case reg >= RegCharacter:
		c.writeOperator(now, reg, v, out)
	}
}

func (c *Chip) writeCommon(now Samples, reg, v byte, out Output) {
	c.Play(now, out)
	if reg == regRhythm {
		c.rhythm = v
	} else {
		c.keySplit = v
	}
	for n := range c.voices {
		c.retune(n)
	}
}

// Slot returns where a voice's modulator is in each row of operators' registers. Its carrier is 3 further on.
func Slot(voice int) byte { return byte(voice/3*8 + voice%3) }

func operatorAt(reg byte) (voice, which int, ok bool) {
	group, within := int(reg>>3&3), int(reg&7)
	return group*3 + within%3, within / 3, group < 3 && within < 6
}

func (c *Chip) writeOperator(now Samples, reg, v byte, out Output) {
	n, which, ok := operatorAt(reg)
	if !ok {
		return
	}
	c.playVoice(n, now, out)
	o := &c.voices[n].operators[which]
	switch reg & 0xE0 {
	case RegCharacter:
		o.character = v
	case RegLevel:
		o.scaling, o.totalLevel = v>>6, v&0x3F
	case RegAttackDecay:
		o.attack, o.decay = v>>4, v&0xF
	case RegSustain:
		o.sustain, o.release = v>>4, v&0xF
	case RegWave:
		// The enable bit acts on this write, and not on a wave that is already chosen.
		o.wave = 0
		if c.test&EnableWaves != 0 {
			o.wave = v & 3
		}
	}
	c.retune(n)
}

// retune passes a voice's registers on to its operators.
func (c *Chip) retune(n int) {
	v := &c.voices[n]
	for i := range v.operators {
		o := &v.operators[i]
		o.follow(v.pitch, c.keySplit&splitLower != 0)
		o.press(v.keyed || c.rhythm&rhythmMode != 0 && c.rhythm&drumKeys[n][i] != 0)
		o.advanceEnvelope(v.at, v.at)
	}
}

// Play brings every voice up to now.
func (c *Chip) Play(now Samples, out Output) {
	for n := range c.voices {
		c.playVoice(n, now, out)
	}
}

func (c *Chip) playVoice(n int, now Samples, out Output) {
	switch drums := c.rhythm&rhythmMode != 0; {
	case drums && n > bassDrum:
		c.playDrums(now, out)
	default:
		c.voices[n].play(now, depth(c.rhythm), drums && n == bassDrum, out)
	}
}
