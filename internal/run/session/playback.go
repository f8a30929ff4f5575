package session

import (
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
)

// A playback gives a run its input from a recording. It reaches another time by
// skipping: it plays, and no capture sees that. The zero value plays nothing.
type playback struct {
	player     *recording.Player // nil once the run has taken over
	divergence error

	skipping bool
	from, to time.Duration
}

func (p *playback) disk(host drive.Host) drive.Host {
	if p.player == nil {
		return host
	}
	return p.player.Disk(host)
}

// next returns the time of the next entry, or of a skip's end.
func (p *playback) next() time.Duration {
	switch {
	case p.player == nil:
		return clock.Never
	case p.skipping:
		return min(p.player.Next(), p.to)
	}
	return p.player.Next()
}

// attend plays the entries that are due, and reports whether a skip has come to its end.
func (p *playback) attend(m *run.Machine, report *reporter) (arrived bool) {
	if p.player == nil {
		return false
	}
	p.player.Step(m)
	if p.divergence == nil {
		p.divergence = p.player.Err()
		report.alert(p.divergence)
	}
	return p.skipping && (m.Now() >= p.to || m.Done())
}

func (p *playback) skip(from, to time.Duration) {
	p.skipping, p.from, p.to = true, from, to
	p.player.SkimUntil(to)
}

func (p *playback) endSkip() {
	p.skipping, p.to = false, 0
	p.player.SkimUntil(0)
}
