//go:build cgo || windows

package audio

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/retro/retro/internal/pc/mixer"
)

const (
	// sleepAfter is how long a card that gets nothing plays silence.
	sleepAfter = 250 * time.Millisecond
	// openWait bounds the wait for a sound server that does not answer.
	openWait = 3 * time.Second
)

var errNoCard = errors.New("no sound card could be opened: carrying on without sound")

// device is opened once, because oto can do so only once in a process.
var device = sync.OnceValues(func() (*oto.Context, error) {
	if !hasDevice() {
		return nil, errNoCard
	}
	defer hideStderr()()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:   mixer.SampleRate,
		ChannelCount: 2,
		Format:       oto.FormatSignedInt16LE,
		BufferSize:   buffersFor(runtime.GOOS).card,
	})
	if err != nil {
		return nil, errNoCard
	}
	select {
	case <-ready:
	case <-time.After(openWait):
		return nil, errNoCard
	}
	if context.Err() != nil {
		return nil, errNoCard // oto's own words list every device that it tried
	}
	return context, nil
})

// awake is held by the card that is playing, so that one which is being closed
// cannot put the device to sleep under the next.
var awake sync.Mutex

type otoCard struct {
	context *oto.Context
	player  *oto.Player
	source  *Player
	primed  bool
	written chan struct{}
}

// openCard hides standard error while it first opens the device: ALSA and its
// plug-ins print dozens of lines there when they find no card. Anything that
// another goroutine prints in those milliseconds is lost too.
func openCard(source *Player) (card, error) {
	context, err := device()
	if err != nil {
		return nil, err
	}
	c := &otoCard{context: context, source: source, written: make(chan struct{}, 1)}
	c.player = context.NewPlayer(c)
	c.player.SetBufferSize(source.target * frameBytes) // no delay: what oto has read counts towards the target
	c.player.Play()
	c.wake()
	go c.sleepWhenIdle()
	return c, nil
}

// Read is oto's source. Play does not start until it has a full buffer, so the
// first one is silence.
func (c *otoCard) Read(buffer []byte) (int, error) {
	if !c.primed {
		c.primed = true
		clear(buffer)
		return len(buffer), nil
	}
	if n := c.source.read(buffer); n > 0 {
		return n, nil
	}
	return 0, io.EOF
}

// sleepWhenIdle has a goroutine of its own because Suspend waits for the card.
// Errors stay in the context, where err finds them.
func (c *otoCard) sleepWhenIdle() {
	for range c.written {
		awake.Lock()
		_ = c.context.Resume()
		for busy := true; busy; {
			time.Sleep(sleepAfter)
			select {
			case _, busy = <-c.written:
			default:
				busy = false
			}
		}
		_ = c.context.Suspend()
		awake.Unlock()
	}
}

func (c *otoCard) waiting() frames { return c.player.BufferedSize() / frameBytes }

func (c *otoCard) wake() {
	select {
	case c.written <- struct{}{}:
	default:
	}
}

func (c *otoCard) err() error {
	if err := c.context.Err(); err != nil {
		return fmt.Errorf("the sound card stopped, carrying on without sound: %w", err)
	}
	return nil
}

func (c *otoCard) close() {
	c.player.Pause()
	close(c.written)
}
