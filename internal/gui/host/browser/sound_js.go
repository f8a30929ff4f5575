package browser

import (
	"time"

	"github.com/retro/retro/internal/pc/mixer"
)

// A card is the page's sound. It reckons by the clock when that will run dry, and the
// page corrects it. Until the first click the page plays nothing, and says nothing.
type card struct {
	tab     *tab
	sent    int // frames
	resumed int // how many had been sent when it last ran dry
	dryAt   time.Time
}

// A level is how many frames the page had yet to play, when it had been sent so many.
type level struct {
	Sent    int `json:"sent"`
	Waiting int `json:"waiting"`
}

func lasting(frames int) time.Duration {
	return time.Duration(frames) * time.Second / mixer.SampleRate
}

func (c *card) Waiting() int {
	return int(max(time.Until(c.dryAt).Seconds(), 0) * mixer.SampleRate)
}

func (c *card) Play(pcm []byte) {
	if now := time.Now(); c.dryAt.Before(now) {
		c.dryAt, c.resumed = now, c.sent
	}
	frames := len(pcm) / 4
	c.sent, c.dryAt = c.sent+frames, c.dryAt.Add(lasting(frames))
	post(c.tab, "sound", level{Sent: c.sent}, pcm)
}

func (c *card) correct(l level) {
	if l.Sent > c.resumed {
		c.dryAt = time.Now().Add(lasting(l.Waiting + c.sent - l.Sent))
	}
}
