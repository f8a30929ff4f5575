package board

import (
	"time"

	"github.com/retro/retro/pit8253"
)

// Bits of port 61h.
const (
	speakerGate = 1 << 0 // GATE of counter 2
	speakerData = 1 << 1 // ANDed with its OUT
)

// A Listener hears each change of the speaker's input, which starts low.
// While the board is paused it has heard all of them up to Now.
type Listener interface {
	Move(at time.Duration, high bool)
}

type speaker struct {
	listener Listener
	high     bool
	digest   uint64
}

// SoundDigest stands for all that has been written to the timer and the speaker's
// bits of port 61h, so that two runs which sound different can be told apart.
func (b *Board) SoundDigest() uint64 { return b.speaker.digest }

func (b *Board) noteSound(port uint16, v byte) {
	const prime = 1099511628211 // FNV's
	b.speaker.digest = (b.speaker.digest ^ uint64(port)<<8 ^ uint64(v)) * prime
}

// Listen sets who hears the speaker. With nobody, its edges are not worked out.
func (b *Board) Listen(l Listener) {
	b.sync()
	b.speaker.listener, b.speaker.high = l, false
	b.moveSpeaker(b.Now(), &b.timer.chip)
}

func (b *Board) moveSpeaker(at time.Duration, chip *pit8253.Chip) {
	high := chip.Out(2) && b.port61&speakerData != 0
	if b.speaker.listener != nil && high != b.speaker.high {
		b.speaker.high = high
		b.speaker.listener.Move(at, high)
	}
}

// playEdges walks a copy of the timer through counter 2's edges, up to a pulse.
func (b *Board) playEdges(to pit8253.Clocks) {
	if b.speaker.listener == nil || b.port61&speakerData == 0 {
		return
	}
	chip, at := b.timer.chip, b.timer.done
	for {
		n, ok := chip.NextEdge(2)
		if !ok || at+n > to {
			return
		}
		chip.Advance(n)
		at += n
		b.moveSpeaker(b.timer.input.Time(int64(at)), &chip)
	}
}
