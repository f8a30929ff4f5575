package play

import (
	"context"
	"sync"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run/auto"
)

// A follower puts an auto.Watcher's questions in the background, one at a time, while the game goes on. A nil one does nothing.
type follower struct {
	*stage
	watcher *auto.Watcher
	advise  auto.Advisor
	heed    func(auto.Advice)

	ctx     context.Context //nolint:containedctx // it lasts as long as the follower
	cancel  context.CancelFunc
	asking  bool
	working sync.WaitGroup
}

// newFollower has heed called with each answer that is still about the run as it stands.
func newFollower(on *stage, home board.Model, heed func(auto.Advice)) *follower {
	f := &follower{stage: on, watcher: auto.Watch(on.desktop.chooser().Question(on.options.Program, home)), advise: on.desktop.Advise, heed: heed}
	f.ctx, f.cancel = context.WithCancel(context.Background())
	if forker, ok := on.desktop.host.(host.Forker); ok {
		f.advise = auto.Remote(on.options.Settings, forker.Fork(f.ctx, on.command("shadow")), f.advise)
	}
	f.attend()
	return f
}

// attend follows each slice of the run.
func (f *follower) attend() {
	if f == nil {
		return
	}
	m, past := f.machine(), f.session.Log()
	f.watcher.Look(m, past)
	if f.asking {
		return
	}
	q := f.watcher.Ask(past, m.Done())
	if q == nil {
		return
	}
	f.asking = true
	f.working.Go(func() {
		advice, err := f.advise(f.view.Sharing(f.ctx), *q)
		f.view.Post(func() {
			f.asking = false
			if err == nil && f.ctx.Err() == nil && m == f.machine() {
				f.heed(f.watcher.Hear(advice))
			}
			if f.ctx.Err() == nil {
				f.attend() // time may have stopped
			}
		})
	})
}

// mayRevive reports whether an answer is on its way that may undo the program's early end.
func (f *follower) mayRevive() bool { return f != nil && f.asking && f.machine().Now() < auto.StartUp }

// stop waits, since the copies that are being run share the game's disk.
func (f *follower) stop() {
	if f != nil {
		f.cancel()
		f.working.Wait()
		f.watcher.Close()
	}
}
