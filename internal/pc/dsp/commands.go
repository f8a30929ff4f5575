package dsp

import (
	"math/bits"
	"time"
)

// The commands that have no variants.
const (
	direct       = 0x10
	playOnce     = 0x14
	PlayLooped   = 0x1C
	listen       = 0x20
	recordOnce   = 0x24
	recordLooped = 0x2C
	midiOut      = 0x38
	TimeConstant = 0x40
	BlockSize    = 0x48
	silence      = 0x80
	Pause        = 0xD0
	SpeakerOn    = 0xD1
	speakerOff   = 0xD3
	resume       = 0xD4
	askSpeaker   = 0xD8
	lastBlock    = 0xDA
	invert       = 0xE0
	askVersion   = 0xE1
	identify     = 0xE2
	setTestByte  = 0xE4
	askTestByte  = 0xE8
	interrupt    = 0xF2
	testRAM      = 0xF8
)

// A start is a command that starts a transfer. One that plays once is followed by its length, less one.
type start struct {
	format                       format
	looped, reference, highSpeed bool
}

var starts = map[byte]start{
	playOnce: {format: pcm}, PlayLooped: {format: pcm, looped: true},
	0x16: {format: adpcm2}, 0x17: {format: adpcm2, reference: true}, 0x1F: {format: adpcm2, reference: true, looped: true},
	0x74: {format: adpcm4}, 0x75: {format: adpcm4, reference: true}, 0x7D: {format: adpcm4, reference: true, looped: true},
	0x76: {format: adpcm3}, 0x77: {format: adpcm3, reference: true}, 0x7F: {format: adpcm3, reference: true, looped: true},
	0x90: {format: pcm, highSpeed: true, looped: true}, 0x91: {format: pcm, highSpeed: true},
	0x98: {format: recorded, highSpeed: true, looped: true}, 0x99: {format: recorded, highSpeed: true},
	recordOnce: {format: recorded}, recordLooped: {format: recorded, looped: true},
	silence: {format: nothing},
}

func (s start) takesLength() bool { return !s.looped && !s.highSpeed }

func arguments(command byte) int {
	switch command {
	case direct, midiOut, TimeConstant, invert, identify, setTestByte:
		return 1
	case BlockSize:
		return 2
	}
	if s, ok := starts[command]; ok && s.takesLength() {
		return 2
	}
	return 0
}

// Write takes a command or an argument. It reports false for a command that this card does not have.
// In a high-speed transfer the firmware has no time to listen.
func (p *Processor) Write(v byte, w Wires) (known bool) {
	if p.resetting || p.transfer.highSpeed {
		return true
	}
	p.command[p.received] = v
	p.received++
	if p.received <= arguments(p.command[0]) {
		return true
	}
	p.received = 0
	return p.obey(p.command[0], p.command[1], uint16(p.command[2])<<8|uint16(p.command[1]), w)
}

func (p *Processor) obey(command, argument byte, word uint16, w Wires) (known bool) {
	switch command {
	case direct:
		p.output(p.now, signed(argument), min(p.now-p.writtenAt, slowestSample), w)
		p.writtenAt = p.now
	case listen:
		p.reply(silent)
	case midiOut:
	case TimeConstant:
		p.period = max(slowestSample-time.Duration(argument)*time.Microsecond, quickestSample)
	case BlockSize:
		p.blockSize = word
	case Pause:
		p.transfer.paused = true
	case resume:
		if p.transfer.paused {
			p.transfer.paused, p.transfer.next = false, p.now+p.sampleTime()
		}
	case lastBlock:
		p.transfer.looped = false
	case SpeakerOn, speakerOff:
		p.speakerOn = command == SpeakerOn
		p.output(p.now, p.level, slowestSample, w)
	case askSpeaker:
		if p.speakerOn {
			p.reply(0xFF)
		} else {
			p.reply(0)
		}
	case invert:
		p.reply(^argument)
	case askVersion:
		p.reply(2, 1)
	case identify:
		p.challenge.take(argument)
		p.challenge.answer(w)
	case setTestByte:
		p.testByte = argument
	case askTestByte:
		p.reply(p.testByte)
	case interrupt:
		p.interruptAt = p.now + 10*time.Microsecond // a guess; drivers count on a few instructions' grace
	case testRAM:
		p.reply(0)
	default:
		s, ok := starts[command]
		if ok {
			p.start(s, word)
		}
		return ok
	}
	return true
}

// A challenge is how Creative's drivers know a real card, and its DMA channel:
// each byte that they send is scrambled into a sum, which comes back by DMA.
type challenge struct {
	sum     byte // less AAh
	count   int
	waiting bool // for the channel
}

func (c *challenge) take(v byte) {
	c.sum += v ^ bits.RotateLeft8(0x96, -2*c.count)
	c.count, c.waiting = (c.count+1)%4, true
}

func (c *challenge) answer(w Wires) {
	if c.waiting && w.Ready() > 0 {
		w.Store(0xAA + c.sum)
		c.waiting = false
	}
}
