package play

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/pc/clock"
)

// A reportScene inspects a moment of the scene under it, whose time stands still, and shows the report.
type reportScene struct {
	question Question
	desktop  *Desktop
	done     func(Advice)

	view    *window.View
	text    string
	cancel  context.CancelFunc
	working sync.WaitGroup
}

func (r *reportScene) Start(view *window.View) error {
	ctx, cancel := context.WithCancel(context.Background())
	r.view, r.cancel, r.text = view, cancel, "Inspecting from here..."
	view.SetTitle(r.question.Program.Name + " - inspecting")
	r.working.Go(func() {
		advice, err := r.desktop.Advise(view.Sharing(ctx), r.question)
		view.Post(func() {
			if ctx.Err() != nil {
				return
			}
			view.SetTitle(r.question.Program.Name + " - inspected")
			if r.text = strings.TrimSpace(advice.Report); err != nil {
				r.text = err.Error()
				return
			}
			for line := range strings.SplitSeq(r.text, "\n") {
				r.desktop.say(line)
			}
			r.done(advice)
		})
	})
	return nil
}

func (r *reportScene) RunUntil(time.Duration) time.Duration { return clock.Never }

func (r *reportScene) Input(e host.Event) {
	if e.Kind == host.MouseDown || e.Kind == host.KeyDown && !e.Repeat && !e.Key.IsModifier() {
		r.view.Leave()
	}
}

func (r *reportScene) Draw(c *ui.Canvas) {
	const margin, columns, leading = 24, 80, 1.3
	c.SetBackground(ui.Background)
	room, lines := c.Bounds().Inset(margin), strings.Split(r.text, "\n")
	size := min(15, (room.H-30)/leading/float64(len(lines)), ui.Figure.Size*room.W/ui.Figure.Width(strings.Repeat("0", columns)))
	for i, line := range lines {
		style := ui.Figure.Sized(size)
		if i == 0 {
			style = style.In(ui.Accent)
		}
		c.Text(room.X, room.Y+(float64(i)+0.5)*leading*size, style, line)
	}
	c.Text(room.X, room.Bottom(), ui.Small, "Time stands still. Any key goes back.")
}

// Close waits, since the copies that are being run share the game's disk.
func (r *reportScene) Close() error {
	r.cancel()
	r.working.Wait()
	return nil
}
