package play

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run/auto"
	"github.com/retro/retro/internal/run/config/action"
)

// A reportScene inspects a moment of the scene under it, whose time stands still, and shows the report.
type reportScene struct {
	question auto.Question
	desktop  *Desktop
	conclude func(auto.Advice) string

	view    *window.View
	text    string // in columns
	advice  string
	began   time.Time
	percent atomic.Int64
	cancel  context.CancelFunc
	working sync.WaitGroup
}

func (r *reportScene) Start(view *window.View) error {
	ctx, cancel := context.WithCancel(context.Background())
	r.view, r.cancel = view, cancel
	r.began = time.Now()
	r.question.Progress = func(share float64) { r.percent.Store(int64(100 * share)) }
	r.showProgress(ctx)
	r.working.Go(func() {
		advice, err := r.desktop.Advise(view.Sharing(ctx), r.question)
		view.Post(func() {
			if ctx.Err() == nil {
				cancel()
				r.show(advice, err)
			}
		})
	})
	return nil
}

// showProgress has the time too, since the share stands still during the experiments.
func (r *reportScene) showProgress(ctx context.Context) {
	if ctx.Err() == nil {
		r.text = fmt.Sprintf("Inspecting from here: %d%% after %.0f s", r.percent.Load(), time.Since(r.began).Seconds())
		r.view.SetTitle(r.question.Program.Name + " - inspecting")
		time.AfterFunc(time.Second/2, func() { r.view.Post(func() { r.showProgress(ctx) }) })
	}
}

func (r *reportScene) show(advice auto.Advice, err error) {
	r.view.SetTitle(r.question.Program.Name + " - inspected")
	if err != nil {
		r.text = r.view.Reword(err.Error())
		return
	}
	r.text = r.view.Reword(strings.TrimSpace(advice.Report))
	r.advice = r.conclude(advice)
	for line := range strings.SplitSeq(r.text+"\n\n"+r.advice, "\n") {
		r.desktop.say(line)
	}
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
	adviceHeight := ui.Body.Height(r.advice, room.W) + 12
	size := min(15, (room.H-30-adviceHeight)/leading/float64(len(lines)), ui.Figure.Size*room.W/ui.Figure.Width(strings.Repeat("0", columns)))
	for i, line := range lines {
		style := ui.Figure.Sized(size)
		if i == 0 {
			style = style.In(ui.Accent)
		}
		c.Text(room.X, room.Y+(float64(i)+0.5)*leading*size, style, line)
	}
	c.Paragraph(ui.Rect{X: room.X, Y: room.Y + float64(len(lines))*leading*size + 12, W: room.W, H: adviceHeight}, ui.Body, r.advice)
	c.Text(room.X, room.Bottom(), ui.Small, "Time stands still. Any key goes back.")
}

// Close waits, since the copies that are being run share the game's disk.
func (r *reportScene) Close() error {
	r.cancel()
	r.working.Wait()
	return nil
}

// inspect shows the inspector's report on the present moment, and offers what it advises.
func (p *speed) inspect() {
	q := p.desktop.chooser().Question(p.options.Program, p.own.Model)
	q.From, q.Keys = p.machine().Snapshot(nil), p.session.KeysSoFar()
	if q.From == nil {
		p.view.Alert(errors.New("the program has ended, so there is nothing to inspect"))
		return
	}
	p.view.Push(&reportScene{question: q, desktop: p.desktop, conclude: p.conclude})
}

// conclude returns the end of a report, which says what to do in the window's terms.
func (p *speed) conclude(a auto.Advice) string {
	now := p.machine().Settings()
	best := now
	best.Model = a.Model
	text, offer := "It is best on "+auto.Chooser{}.Describe(best)+": "+a.Why+".", func() { p.take(a) }
	switch {
	case a.Warning != "":
		text, offer = p.view.Reword(a.Warning), p.restoreTick
	case a.Model.Name == now.Model.Name && a.Model.Hz == now.Model.Hz:
		return "It can stay on " + auto.Title(now.Model) + ": " + a.Why + "."
	}
	if p.options.Replay != nil {
		return text
	}
	p.offer = offer
	return text + " Back in the game, " + p.keyFor(action.RightSpeed) + " sees to that."
}
