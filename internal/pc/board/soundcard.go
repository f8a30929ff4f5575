package board

import (
	"fmt"
	"math"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/dma"
	"github.com/retro/retro/internal/pc/dsp"
	"github.com/retro/retro/internal/pc/mixer"
	"github.com/retro/retro/internal/pc/opl"
)

// A SoundCard is what a machine has beside its speaker.
type SoundCard string

// The cards.
const (
	SpeakerOnly  SoundCard = ""
	AdLib        SoundCard = "adlib"
	SoundBlaster SoundCard = "sb" // the 2.0, which has the AdLib's chip too
)

// SoundCardNames lists the cards as users name them.
func SoundCardNames() []string {
	return []string{SpeakerOnly.String(), AdLib.String(), SoundBlaster.String()}
}

// ParseSoundCard finds a card by that name.
func ParseSoundCard(name string) (SoundCard, error) {
	for _, card := range []SoundCard{SpeakerOnly, AdLib, SoundBlaster} {
		if name == card.String() {
			return card, nil
		}
	}
	return SpeakerOnly, fmt.Errorf("there is no sound card %.40q: use speaker, adlib or sb", name)
}

func (c SoundCard) String() string {
	if c == SpeakerOnly {
		return "speaker"
	}
	return string(c)
}

// brings reports whether a machine has a device for the card's sake. An AT's 8237 has no other use here.
func (c SoundCard) brings(device string) bool {
	return device == "sound-card" && c != SpeakerOnly || device == "8237" && c == SoundBlaster
}

// The cards' jumpers, as they left the factory.
const (
	PortFM          = 0x388 // the register's number, or the status; its value goes to the next port
	PortBlaster     = 0x220
	IRQSound    IRQ = 7
	DMASound        = 1
)

// The Sound Blaster's ports. It does not decode the lowest bit, but for the FM chip.
const (
	PortDSPReset  = PortBlaster + 0x6
	portBlasterFM = PortBlaster + 0x8
	portDSPRead   = PortBlaster + 0xA
	PortDSPWrite  = PortBlaster + 0xC // read, it says if the DSP is busy
	PortDSPStatus = PortBlaster + 0xE // a read acknowledges the interrupt
)

// Blaster is the environment variable that tells programs of those jumpers. Type 3 is the 2.0.
const Blaster = "BLASTER=A220 I7 D1 T3"

// A soundCard is either card. It catches up only at its own events and when it is
// touched, so which bytes it finds in memory does not depend on where the host pauses.
type soundCard struct {
	fm       opl.Chip
	register byte
	dsp      dsp.Processor
	raised   bool // its interrupt line

	hastenedAt time.Duration // or clock.Never

	flagAt time.Duration // the FM chip's next event
	dspAt  time.Duration // and the DSP's
}

func newSoundCard() Device {
	return &soundCard{hastenedAt: clock.Never, flagAt: clock.Never, dspAt: clock.Never}
}

func (c *soundCard) Decodes(port uint16) bool {
	return port&^1 == PortFM || port >= PortDSPReset && port <= PortDSPStatus+1
}

func (c *soundCard) In(b *Board, port uint16) (byte, Reading) {
	if port&^1 != PortFM && b.model.Sound != SoundBlaster {
		return 0, Unanswered
	}
	const flag, undriven = 0x80, 0x7F
	switch port &^ 1 {
	case PortFM, portBlasterFM:
		if port&1 == 0 {
			return c.fm.Status(), Steady
		}
	case portDSPRead:
		return c.dsp.Read(), Changing
	case PortDSPWrite:
		if !c.dsp.Playing() {
			return undriven | bitIf(c.dsp.Busy(), flag), Steady
		}
		c.runDSP(b)
		return undriven | bitIf(c.dsp.Busy(), flag), Changing
	case PortDSPStatus:
		kind := Steady
		if c.dsp.Interrupting() {
			kind = Changing
			c.dsp.Acknowledge()
			b.Signal(CardAcknowledged, 0)
			c.raised = false
			b.setIRQ(IRQSound, false)
		}
		return undriven | bitIf(c.dsp.HasReply(), flag), kind
	}
	return floating, Steady
}

func (c *soundCard) Out(b *Board, port uint16, v byte) bool {
	if port&^1 != PortFM && b.model.Sound != SoundBlaster {
		return false
	}
	b.noteSound(port, v)
	switch port {
	case PortFM, portBlasterFM:
		c.register = v
	case PortFM + 1, portBlasterFM + 1:
		c.fm.Write(c.fmTime(b.Now()), c.register, v, b.listener)
		c.planFlag()
		b.Signal(FMWritten, int64(c.register)<<8|int64(v))
	case PortDSPReset, PortDSPReset + 1:
		c.runDSP(b)
		c.dsp.Reset(v&1 != 0, (*dspWires)(b))
		c.dspChanged(b)
	case PortDSPWrite, PortDSPWrite + 1:
		c.runDSP(b)
		b.Signal(DSPWritten, int64(v))
		if !c.dsp.Write(v, (*dspWires)(b)) {
			b.PassOver(fmt.Sprintf("Sound Blaster command %02Xh", v))
		}
		c.dspChanged(b)
	}
	return true
}

func (c *soundCard) Copy() Device { return new(*c) }

func (c *soundCard) NextEvent() time.Duration { return min(c.flagAt, c.dspAt) }

func (c *soundCard) CatchUp(b *Board, now time.Duration) {
	if now >= c.flagAt {
		c.fm.RunTimers(c.fmTime(now))
		c.planFlag()
	}
	if now >= c.dspAt {
		c.runDSP(b)
	}
}

// HastenCard makes the sound card's crystals half as fast again from now on, to see what follows them. Nobody may be listening.
func (b *Board) HastenCard() {
	b.card.hastenedAt = b.Now()
	b.card.planFlag()
	b.card.runDSP(b)
	b.devicesChanged()
}

// ownTime and boardTime convert between the board's time and the card's, which differ only after HastenCard.
func (c *soundCard) ownTime(t time.Duration) time.Duration { return t + max(t-c.hastenedAt, 0)/2 }

func (c *soundCard) boardTime(own time.Duration) time.Duration {
	if own == clock.Never {
		return own
	}
	return own - max(own-c.hastenedAt, 0)/3
}

func (c *soundCard) fmTime(t time.Duration) opl.Samples {
	return opl.Samples(opl.Clock.Count(c.ownTime(t)))
}

// planFlag follows a change to the FM chip's timers. Neither card wires them to an interrupt.
func (c *soundCard) planFlag() {
	c.flagAt = clock.Never
	if next := c.fm.NextFlag(); next != opl.Never {
		c.flagAt = c.boardTime(opl.Clock.Time(int64(next)))
	}
}

// runDSP brings the DSP to the present. It comes before and after any change to what the DSP is wired to.
func (c *soundCard) runDSP(b *Board) {
	if b.model.Sound == SoundBlaster {
		c.dsp.CatchUp(c.ownTime(b.Now()), (*dspWires)(b))
		c.dspChanged(b)
	}
}

func (c *soundCard) dspChanged(b *Board) {
	if c.dsp.Interrupting() && !c.raised && b.tracer != nil {
		b.tracer.Signal(CardRaised, min(c.dspAt, b.Now()), int64(IRQSound)) // which may be an instruction ago
	}
	c.raised = c.dsp.Interrupting()
	b.setIRQ(IRQSound, c.raised)
	c.dspAt = c.boardTime(c.dsp.NextInterrupt())
	if b.exact != nil { // whose CPU feels each byte
		c.dspAt = min(c.dspAt, c.boardTime(c.dsp.NextRequest()))
	}
	if c.dsp.Recording() || c.dsp.Playing() && b.listener != nil { // the bytes matter, so they must move nearly on time
		c.dspAt = min(c.dspAt, b.Now().Truncate(mixer.Slack)+mixer.Slack)
	}
}

// isCardClock reports whether a read of a port tells of one of the card's clocks that is going. Most
// reads of the FM chip's status do not: they are the pause that it needs after a write.
func (b *Board) isCardClock(port uint16) bool {
	const portDMAStatus = 8
	switch port {
	case PortFM, portBlasterFM:
		return b.card.fm.Timing()
	case 2 * DMASound, 2*DMASound + 1, portDMAStatus, PortDSPWrite, PortDSPStatus:
		return b.card.dsp.Playing()
	}
	return false
}

// PlayCard has the listener hear the FM chip up to Now.
func (b *Board) PlayCard() { b.card.fm.Play(b.card.fmTime(b.Now()), b.listener) }

// dspWires is the board as the DSP sees it.
type dspWires Board

func (w *dspWires) Ready() int64 {
	n, endless := w.dma.chip.Remaining(DMASound)
	if endless {
		return math.MaxInt64
	}
	return n
}

func (w *dspWires) Fetch() byte {
	addr, direction := w.dma.next(DMASound, w.model.AT)
	w.Pass(1)
	if direction != dma.FromMemory || addr > addressMask {
		return floating
	}
	return (*Board)(w).Peek(addr)
}

func (w *dspWires) Store(v byte) {
	addr, direction := w.dma.next(DMASound, w.model.AT)
	w.Pass(1)
	if direction == dma.ToMemory && addr < videoStart {
		w.Memory.Poke(addr, v)
	}
}

func (w *dspWires) Pass(n int64) {
	w.dma.chip.Request(DMASound, n)
	if w.exact != nil {
		w.exact.LendBus(w.card.boardTime(w.card.dsp.NextRequest()), n)
	}
}

func (w *dspWires) Heard() bool { return w.listener != nil }

func (w *dspWires) Output(at time.Duration, level int8, lasts time.Duration) {
	w.listener.Step(at, level, lasts)
}
