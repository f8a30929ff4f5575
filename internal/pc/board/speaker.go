package board

import (
	"time"

	"github.com/retro/retro/internal/pc/opl"
	"github.com/retro/retro/pit8253"
)

// Bits of port 61h. An XT has speakerOut at port 62h.
const (
	speakerGate   = 1 << 0 // GATE of counter 2
	speakerData   = 1 << 1 // ANDed with its OUT
	refreshToggle = 1 << 4
	speakerOut    = 1 << 5
	keyboardClear = 1 << 7 // the XT's acknowledge
)

// portB is port 61h, and the speaker that hangs on it.
type portB struct {
	latch  byte
	high   bool // the speaker's input, as the listener last heard it
	digest uint64
}

func (p *portB) Decodes(port uint16) bool { return port == 0x61 || port == 0x62 }

func (p *portB) In(b *Board, port uint16) (byte, Reading) {
	out := bitIf(b.timer.chip.Out(2), speakerOut)
	switch {
	case port == 0x61 && b.model.AT:
		return p.latch&0x0F | bitIf(b.timer.chip.Rises(1)&1 == 1, refreshToggle) | out, Changing
	case port == 0x61:
		return p.latch, Steady
	case !b.model.AT:
		return out, Changing
	}
	return 0, Unanswered
}

func (p *portB) Out(b *Board, port uint16, v byte) bool {
	if port != 0x61 {
		return false
	}
	if v&keyboardClear != 0 && !b.model.AT {
		b.takeKeyByte()
	}
	b.noteSound(port, v&(speakerGate|speakerData))
	p.latch = v
	b.timer.chip.SetGate(2, v&speakerGate != 0)
	b.moveSpeaker(b.Now(), &b.timer.chip)
	return true
}

func (p *portB) Copy() Device { return new(*p) }

// A Listener hears the speaker and the sound card. While the board is paused it has heard the
// speaker up to Now, and the DAC up to mixer.Slack before that. For the FM chip, see PlayCard.
type Listener interface {
	// Move is a change of the speaker's input, which starts low.
	Move(at time.Duration, high bool)
	// Step is a level of the Sound Blaster's DAC, which starts at 0.
	Step(at time.Duration, level int8, lasts time.Duration)
	opl.Output
}

// SoundDigest stands for all that has been written to the timer, the speaker's bits of
// port 61h and the sound card, so that two runs which sound different can be told apart.
func (b *Board) SoundDigest() uint64 { return b.portB.digest }

func (b *Board) noteSound(port uint16, v byte) {
	const prime = 1099511628211 // FNV's
	b.portB.digest = (b.portB.digest ^ uint64(port)<<8 ^ uint64(v)) * prime
}

// Listen sets who hears the machine. With nobody, its sound is not worked out.
func (b *Board) Listen(l Listener) {
	b.catchUp()
	b.PlayCard()
	b.card.runDSP(b)
	b.listener, b.portB.high = l, false
	b.moveSpeaker(b.Now(), &b.timer.chip)
	if l != nil && b.model.Sound == SoundBlaster {
		l.Step(b.Now(), b.card.dsp.Level(), time.Second)
		b.card.dspChanged(b)
	}
}

func (b *Board) moveSpeaker(at time.Duration, chip *pit8253.Chip) {
	high := chip.Out(2) && b.portB.latch&speakerData != 0
	if b.listener != nil && high != b.portB.high {
		b.portB.high = high
		b.listener.Move(at, high)
	}
}

// playEdges walks a copy of the timer through counter 2's edges, up to a pulse.
func (b *Board) playEdges(to pit8253.Clocks) {
	if b.listener == nil || b.portB.latch&speakerData == 0 {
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
