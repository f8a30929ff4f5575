// Package dsp is the Sound Blaster 2.0's "digital sound processor": the
// microcontroller that takes commands, and feeds an 8-bit DAC by DMA at the pace
// of its own timer. It follows Creative's programming guide, and the published
// description of the firmware.
//
// Commands take no time, and the microphone hears silence. Left out: MIDI, whose
// bytes go nowhere; and the factory's tests, playback from RAM and sine wave.
package dsp

import "time"

// Wires is what the processor is connected to, for the length of a call.
type Wires interface {
	// Ready returns how many more bytes the DMA channel will move.
	Ready() int64
	// Fetch moves the next byte from memory, Store moves one to it, and Pass lets some go by unread.
	Fetch() byte
	Store(v byte)
	Pass(n int64)

	// Heard reports whether anyone listens. Only then is Output called.
	Heard() bool
	// Output gives the DAC's level from a moment on, and about how long each level lasts.
	Output(at time.Duration, level int8, lasts time.Duration)
}

// A Processor is the DSP. The zero value has just been switched on. Give it
// CatchUp before any other call, and before any change to its DMA channel.
type Processor struct {
	now       time.Duration
	resetting bool
	command   [3]byte // with its arguments
	received  int
	replies   [4]byte // the first stays once it has been read
	unread    int

	period    time.Duration // of a sample; 0 until a program sets it
	blockSize uint16        // less one
	transfer  transfer
	decoder   decoder

	level     int8 // of the DAC
	writtenAt time.Duration
	speakerOn bool

	interrupting bool
	interruptAt  time.Duration // of a command that asks for one, or 0
	testByte     byte
	challenge    challenge
}

// Reset drives the reset line. When that falls, the processor answers AAh.
// A reset that ends a high-speed transfer keeps the settings. Descriptions differ on what
// any other does to the speaker's switch, so that stays, which silences nobody.
func (p *Processor) Reset(high bool, w Wires) {
	if high && !p.resetting {
		was := *p
		*p = Processor{now: was.now, testByte: was.testByte, speakerOn: was.speakerOn}
		if was.transfer.highSpeed {
			p.period, p.blockSize = was.period, was.blockSize
		}
		p.output(p.now, 0, slowestSample, w)
	}
	if !high && p.resetting {
		p.reply(0xAA)
	}
	p.resetting = high
}

func (p *Processor) reply(bytes ...byte) {
	p.unread += copy(p.replies[p.unread:], bytes)
}

// HasReply reports whether Read has something new.
func (p *Processor) HasReply() bool { return p.unread > 0 }

// Read returns the next byte of a reply, or the last one again.
func (p *Processor) Read() byte {
	v := p.replies[0]
	if p.unread > 0 {
		p.unread--
		copy(p.replies[:p.unread], p.replies[1:])
	}
	return v
}

// Interrupting reports the level of the interrupt line.
func (p *Processor) Interrupting() bool { return p.interrupting }

// Acknowledge lowers it.
func (p *Processor) Acknowledge() { p.interrupting = false }

// Busy reports whether a program should wait before it writes. The firmware is busy with each
// sample for a while, and some drivers wait to see that. How long is a guess.
func (p *Processor) Busy() bool {
	if p.resetting || p.transfer.highSpeed {
		return true
	}
	return p.Playing() && p.transfer.next-p.now > p.sampleTime()*3/4
}

// Level returns what the card's output gets from the DAC.
func (p *Processor) Level() int8 {
	if !p.speakerOn {
		return 0
	}
	return p.level
}

func (p *Processor) output(at time.Duration, level int8, lasts time.Duration, w Wires) {
	p.level = level
	if w.Heard() {
		w.Output(at, p.Level(), lasts)
	}
}

// signed converts a sample as programs have it, where silence is 80h.
func signed(v byte) int8 { return int8(v ^ silent) }

const silent = 0x80
