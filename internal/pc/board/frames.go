package board

import (
	"fmt"
	"math"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// An x86 program declares no frames, but one of its instructions may be marked as running
// once in each. The board then counts them, which changes nothing. Given a frame rate,
// it also rests the CPU after that instruction until the next frame is due. No PC could.

// A FrameMark is the linear address of that instruction. Zero is none.
type FrameMark uint32

// Check refuses an address that no program's code has.
func (m FrameMark) Check() error {
	if m > addressMask {
		return fmt.Errorf("a frame cannot end at address %X", uint32(m))
	}
	return nil
}

// FrameMarks are the marks of a main loop, and of any twins that take turns with it.
type FrameMarks [len(x86.Watch{}.Marks)]FrameMark

func (marks FrameMarks) linear() (addrs [len(FrameMarks{})]uint32) {
	for i, m := range marks {
		addrs[i] = uint32(m)
	}
	return addrs
}

// A FrameRate is in frames per 1000 seconds. Zero is no limit.
type FrameRate int64

// The unit of frame rates, and the highest.
const (
	FPS          FrameRate = 1000
	MaxFrameRate           = 1000 * FPS
)

// NewFrameRate returns the rate nearest to so many frames a second.
func NewFrameRate(perSecond float64) (FrameRate, error) {
	if perSecond != 0 && !(perSecond >= 1 && perSecond <= MaxFrameRate.PerSecond()) {
		return 0, fmt.Errorf("%g frames a second is out of range: use 1 to %g, or 0 for no limit", perSecond, MaxFrameRate.PerSecond())
	}
	return FrameRate(math.Round(perSecond * float64(FPS))), nil
}

// PerSecond returns the rate for display.
func (r FrameRate) PerSecond() float64 { return float64(r) / float64(FPS) }

// Check refuses a rate that NewFrameRate would not give.
func (r FrameRate) Check() error {
	_, err := NewFrameRate(r.PerSecond())
	return err
}

// Time returns how long so many frames last. It is 0 with no limit.
func (r FrameRate) Time(frames int64) time.Duration {
	if r == 0 {
		return 0
	}
	return clock.Rate{Pulses: int64(r), Per: time.Duration(FPS) * time.Second}.Time(frames)
}

// RecentFrames is how many frames are remembered.
const RecentFrames = 128

// Frames is the count of an x86 program's frames, since its mark was set.
type Frames struct {
	Marks  FrameMarks
	Count  int64
	Recent [RecentFrames]FrameEnd // frame n, from 0, is at n modulo the length
}

// A FrameEnd is one pass of the mark.
type FrameEnd struct {
	At     time.Duration
	Resume time.Duration // when the CPU goes on with the next frame
	Waited time.Duration // in all, by the account, if that is kept
}

// Last returns the end of the frame so many before the latest.
func (f *Frames) Last(ago int64) FrameEnd { return f.Recent[(f.Count-1-ago)%RecentFrames] }

// hold is the schedule that frames are held to.
type hold struct {
	rate   FrameRate
	from   time.Duration // when the schedule began
	frames int64         // since then
	resume time.Duration // when the CPU goes on, or went on, with the next frame

	resting bool
	place   restPlace // zero until the marked instruction is over
}

// A restPlace tells the program's own code from the handlers that interrupt it.
type restPlace struct{ code, stack Address }

// mostBehind is the time that light frames may make up for heavy ones.
const mostBehind = time.Second / 4

// Frames returns the count, which is not to be changed.
func (b *Board) Frames() *Frames { return &b.frames }

// SetFrameMarks says which instructions end a frame.
func (b *Board) SetFrameMarks(marks FrameMarks) {
	b.frames, b.hold = Frames{Marks: marks}, hold{rate: b.hold.rate}
	if b.account != nil {
		b.account.frameFrom = 0
	}
	b.rewatch()
}

// SetFrameRate holds frames to a rate. A mark that was only being counted is dropped,
// since it was no part of the run: a replay would not have it.
func (b *Board) SetFrameRate(rate FrameRate) {
	if b.hold.rate == 0 {
		b.SetFrameMarks(FrameMarks{})
	}
	b.hold = hold{rate: rate}
}

// endFrame runs as the marked instruction begins.
func (b *Board) endFrame() {
	now, h := b.Now(), &b.hold
	if h.resting {
		return // a handler shares the code
	}
	b.idle.sideEffect = true
	h.frames++
	due := h.from + h.rate.Time(h.frames)
	// What takes two frames' time is a pause, which must not be made up for by racing.
	if h.rate == 0 || h.resume == 0 || now-h.resume > h.rate.Time(2) || now-due > mostBehind {
		h.from, h.frames, due = now, 0, now
	}
	if h.resume = max(now, due); due > now {
		h.resting, h.place = true, restPlace{}
		b.CPU.Deadline = 0
	}
	end := FrameEnd{At: now, Resume: h.resume}
	if b.account != nil {
		b.account.endFrame()
		end.Waited = b.account.frameWaited
	}
	b.frames.Recent[b.frames.Count%RecentFrames] = end
	b.frames.Count++
}

// rests reports whether the CPU is resting, and not in a handler that has interrupted its rest.
func (b *Board) rests() bool {
	h := &b.hold
	if h.resting = h.resting && b.Now() < h.resume; !h.resting {
		return false
	}
	here := restPlace{b.IP(), b.stackPointer()}
	if h.place == (restPlace{}) {
		h.place = here
	}
	return here == h.place
}
