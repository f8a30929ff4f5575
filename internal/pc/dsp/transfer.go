package dsp

import (
	"cmp"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// A format is what a transfer's bytes are.
type format uint8

const (
	pcm      format = iota
	adpcm4          // two samples in a byte
	adpcm3          // three, which Creative calls 2.6 bits
	adpcm2          // four
	recorded        // they go to memory
	nothing         // a silence, which moves none
)

// A transfer is a block of samples being played. The zero value is none.
type transfer struct {
	start
	left    int64         // bytes of the block still to move
	queued  int64         // the length of a block to follow it, or 0
	next    time.Duration // when the next sample is due
	paused  bool
	starved bool // the channel gave nothing for the last sample
}

// The firmware's timer counts microseconds from the time constant up to 256. Creative
// promises 44.1 kHz: the quickest here is a guess, and so is the rate at power-on.
const (
	slowestSample  = 256 * time.Microsecond
	firstSample    = 100 * time.Microsecond
	quickestSample = 16 * time.Microsecond
)

func (p *Processor) sampleTime() time.Duration { return cmp.Or(p.period, firstSample) }

// Playing reports whether a transfer is going on.
func (p *Processor) Playing() bool {
	return (p.transfer.left > 0 || p.decoder.left > 0) && !p.transfer.paused
}

// Recording reports whether that transfer changes memory.
func (p *Processor) Recording() bool { return p.Playing() && p.transfer.format == recorded }

// start begins a transfer. A single block that is asked for while its like is playing follows it
// with no gap, which is also the way out of a loop.
func (p *Processor) start(s start, length uint16) {
	t := &p.transfer
	if !s.takesLength() {
		length = p.blockSize
	} else if p.Playing() && !t.starved && s.format == t.format && s.format != nothing && !s.reference {
		t.queued, t.looped = int64(length)+1, false
		return
	}
	*t = transfer{start: s, left: int64(length) + 1, next: p.now + p.sampleTime()}
	p.decoder.left = 0
}

// CatchUp plays the samples that are due. Plain ones that nobody hears take constant time.
func (p *Processor) CatchUp(now time.Duration, w Wires) {
	p.now = now
	p.challenge.answer(w)
	if p.interruptAt != 0 && now >= p.interruptAt {
		p.interrupting, p.interruptAt = true, 0
	}
	for t, period := &p.transfer, p.sampleTime(); p.Playing() && t.next <= now; {
		due := int64((now-t.next)/period) + 1
		played := p.play(due, w)
		t.starved = played == 0
		if t.starved {
			played = due // the firmware waits for its byte, and that time is lost
		}
		t.next += time.Duration(played) * period
		if !p.Playing() {
			p.endBlock()
		}
	}
}

// play plays some of the samples that are due, within the block, and returns how many.
func (p *Processor) play(due int64, w Wires) int64 {
	t, period := &p.transfer, p.sampleTime()
	n := min(due, t.left)
	if t.format != nothing {
		n = min(n, w.Ready())
	}
	switch {
	case p.decoder.left > 0:
		p.output(t.next, p.decoder.next(t.format, p.level), period, w)
		return 1
	case n == 0:
	case t.format == nothing:
		p.output(t.next, 0, period, w)
	case t.format == recorded:
		for range n {
			w.Store(silent)
		}
	case t.reference:
		n, t.reference, p.decoder = 1, false, decoder{}
		p.output(t.next, signed(w.Fetch()), period, w)
	case t.format != pcm:
		n = 1
		p.decoder.load(t.format, w.Fetch())
		p.output(t.next, p.decoder.next(t.format, p.level), period, w)
	case w.Heard():
		for i := range time.Duration(n) {
			p.output(t.next+i*period, signed(w.Fetch()), period, w)
		}
	default:
		w.Pass(n - 1)
		p.level = signed(w.Fetch())
	}
	t.left -= n
	return n
}

func (p *Processor) endBlock() {
	p.interrupting = true
	switch t := &p.transfer; {
	case t.queued > 0:
		t.left, t.queued = t.queued, 0
	case t.looped:
		t.left = int64(p.blockSize) + 1
	default:
		*t = transfer{}
	}
}

// NextInterrupt returns when the line will next rise, if the channel keeps up, or clock.Never.
func (p *Processor) NextInterrupt() time.Duration {
	next := clock.Never
	if p.interruptAt != 0 {
		next = p.interruptAt
	}
	if t := &p.transfer; p.Playing() {
		samples := int64(p.decoder.left) + t.left*samplesInByte(t.format)
		if t.reference {
			samples -= samplesInByte(t.format) - 1
		}
		next = min(next, t.next+time.Duration(samples-1)*p.sampleTime())
	}
	return next
}

// NextRequest returns when the processor next wants a byte moved, or clock.Never.
func (p *Processor) NextRequest() time.Duration {
	if t := &p.transfer; p.Playing() && t.format != nothing {
		return t.next + time.Duration(p.decoder.left)*p.sampleTime()
	}
	return clock.Never
}
