// Package audio plays the mixer's samples on the host's sound card.
//
// Sound is made in emulated time, which follows the wall clock, and the card
// has a crystal of its own. So the samples are stretched very slightly to keep
// the same amount waiting.
package audio

import (
	"encoding/binary"
	"math"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/retro/retro/internal/pc/mixer"
)

// A frames is a length of sound at the card, in samples of each channel.
type frames = int

const (
	millisecond frames = mixer.SampleRate / 1000

	slack = 14 * millisecond // over the target, before frames are dropped

	// mostStretch is 9 cents, and is reached 10 ms away from the target.
	mostStretch = 0.005
	// smoothing hides the steps in which the card takes its samples.
	smoothing = 250 * millisecond

	longSilence = 1000 * millisecond

	frameBytes = 4 // two channels of 16 bits: not every card takes one
)

// buffers are how much sound waits on its way. The delay from an edge to the ear
// is the two together, and half of what the card takes at once.
type buffers struct {
	card   time.Duration // 0 leaves it to oto
	target frames        // waiting here just after a write: all that the card takes at once, and a write more
}

// buffersFor leaves the card's buffer to oto on Windows and macOS, where its source says
// that less glitches: 50 ms on Windows, and four of 32 ms on macOS.
func buffersFor(system string) buffers {
	switch system {
	case "windows":
		return buffers{target: 33 * millisecond}
	case "darwin":
		return buffers{target: 50 * millisecond}
	case "js": // a page is handed its sound between its other work
		return buffers{target: 80 * millisecond}
	}
	return buffers{20 * time.Millisecond, 33 * millisecond} // ALSA's mixer takes 21 ms whatever we ask for
}

// A card takes frames from a Player's read method.
type card interface {
	waiting() frames // read, and not yet played
	wake()           // there is more to read
	err() error
	close()
}

// A Player feeds the sound card. Its methods never wait for the card and may be
// called from any goroutine. A nil Player is silent, so a caller can carry on
// after Open has failed.
type Player struct {
	card         card
	target       frames
	skipsSilence bool

	mu      sync.Mutex
	more    sync.Cond // queue has grown, or closed is set
	queue   []byte
	closed  bool
	flowing bool // the last write is meant to join up with the next
	gaps    int
	silent  int // samples since the last that was not 0

	speed, volume float64
	muted         bool
	gain          float64 // slides towards the volume, since a jump would click
	fill          float64 // frames waiting after a write, smoothed
	resampler     resampler
}

// Open starts the sound card; see openCard for what happens to standard error
// meanwhile. Its error is one line to show before going on without sound.
func Open() (*Player, error) {
	p := newPlayer(runtime.GOOS)
	var err error
	if p.card, err = openCard(p); err != nil {
		return nil, err
	}
	return p, nil
}

func newPlayer(system string) *Player {
	p := &Player{target: buffersFor(system).target, speed: 1, volume: 1}
	p.more.L = &p.mu
	return p
}

// change runs f under the lock, unless p is nil.
func (p *Player) change(f func()) {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		f()
	}
}

// SetVolume sets the loudness, from 0 to 100 per cent (the default). The
// amplitude is its square, so that equal steps sound about equal.
func (p *Player) SetVolume(percent int) {
	share := float64(min(max(percent, 0), 100)) / 100
	p.change(func() { p.volume = share * share })
}

// SetMuted silences the sound, and keeps the volume for later.
func (p *Player) SetMuted(muted bool) { p.change(func() { p.muted = muted }) }

// SetSpeed says how many emulated seconds pass in a real one. Pitch follows,
// as on a tape.
func (p *Player) SetSpeed(speed float64) {
	if speed > 0 {
		p.change(func() { p.speed = min(max(speed, 1.0/mostSpeed), mostSpeed) })
	}
}

// Pause says that writes stop on purpose, so that the silence is no gap. The
// next Write ends the pause. A card that gets nothing is soon put to sleep.
func (p *Player) Pause() { p.change(func() { p.flowing = false }) }

// Resting reports whether a silence is being left out, so that writes may come seldom.
func (p *Player) Resting() (resting bool) {
	p.change(func() { resting = p.silent == longSilence })
	return resting
}

// Gaps returns how often the card ran dry because a write came late.
func (p *Player) Gaps() (n int) {
	p.change(func() { n = p.gaps })
	return n
}

// Err returns why the sound has stopped, if the card failed after Open.
func (p *Player) Err() error {
	if p == nil {
		return nil
	}
	return p.card.err()
}

// Close stops the sound. Open may be called again.
func (p *Player) Close() {
	var wasOpen bool
	p.change(func() {
		wasOpen, p.closed = !p.closed, true
		p.more.Broadcast()
	})
	if wasOpen {
		p.card.close()
	}
}

// Write plays samples at mixer.SampleRate. Call it about every 10 ms,
// silence included. What a stall has made too late to be in time is dropped.
func (p *Player) Write(samples []int16) {
	if p == nil || len(samples) == 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return
	}
	if p.skipsSilence && p.isLongSilence(samples) {
		p.flowing = false
		return
	}
	atCard := p.card.waiting()
	dry := atCard == 0 && len(p.queue) == 0
	if dry && p.flowing {
		p.gaps++
	}
	stretch := min(max((p.fill-float64(p.target))/float64(10*millisecond), -1), 1) * mostStretch
	fresh := p.resampler.convert(samples, p.speed*(1+stretch))

	fill := atCard + len(p.queue)/frameBytes + len(fresh)
	p.fill += (float64(fill) - p.fill) * min(1, float64(len(fresh))/float64(smoothing))
	if dry || !p.flowing || fill > 2*p.target || p.fill > float64(p.target+slack) {
		fresh = p.restart(fresh, fill)
	}
	p.enqueue(fresh)
	p.flowing = true
	p.more.Signal()
	p.card.wake()
}

// isLongSilence reports whether samples go on with a silence that is too long to be a rest in a tune.
func (p *Player) isLongSilence(samples []int16) bool {
	p.silent = min(p.silent+len(samples), longSilence)
	if slices.ContainsFunc(samples, func(sample int16) bool { return sample != 0 }) {
		p.silent = 0
	}
	return p.silent == longSilence
}

// restart brings the fill to the target at once, with silence or by dropping
// the oldest frames, and returns what is left of fresh.
func (p *Player) restart(fresh []float32, fill frames) []float32 {
	target := p.target
	p.fill = float64(target)
	if fill < target {
		p.queue = append(p.queue, make([]byte, (target-fill)*frameBytes)...)
		return fresh
	}
	queued := min(fill-target, len(p.queue)/frameBytes)
	p.queue = p.queue[:copy(p.queue, p.queue[queued*frameBytes:])]
	return fresh[min(fill-target-queued, len(fresh)):]
}

func (p *Player) enqueue(fresh []float32) {
	const slide = 1 / float64(5*millisecond)
	wanted := p.volume
	if p.muted {
		wanted = 0
	}
	for _, v := range fresh {
		p.gain += min(max(wanted-p.gain, -slide), slide)
		sample := uint16(int16(min(max(float64(v)*p.gain, math.MinInt16), math.MaxInt16)))
		p.queue = binary.LittleEndian.AppendUint32(p.queue, uint32(sample)<<16|uint32(sample))
	}
}

// read waits for frames and hands them to the card. It gives none once closed.
func (p *Player) read(buffer []byte) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.queue) == 0 && !p.closed {
		p.more.Wait()
	}
	if p.closed {
		return 0
	}
	n := copy(buffer[:len(buffer)/frameBytes*frameBytes], p.queue)
	p.queue = p.queue[:copy(p.queue, p.queue[n:])]
	return n
}
