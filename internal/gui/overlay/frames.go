package overlay

import (
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
)

// chartFrames is how many frames the chart shows.
const chartFrames = 64

// past returns the frame that ended so many frames ago, from 0, and its length.
func past(g *guest.Status, ago int) (frame guest.Frame, length time.Duration, ok bool) {
	next := g.Frames - 1 - int64(ago)
	if next < 1 || ago >= guest.RecentFrames-1 {
		return frame, 0, false
	}
	frame = g.Recent[(next-1)%guest.RecentFrames]
	return frame, g.Recent[next%guest.RecentFrames].Start - frame.Start, true
}

// recent sums up a game's last frames.
type recent struct {
	frames             int
	span, work, played time.Duration // work takes in the handlers that ran between frames
}

// lastSecond takes about a second of frames, so that a live change soon shows.
// There are none if the latest began longer ago than that.
func lastSecond(g *guest.Status, now time.Duration) (r recent) {
	if g.Frames == 0 || now-g.Recent[(g.Frames-1)%guest.RecentFrames].Start > time.Second {
		return r
	}
	for r.span < time.Second {
		frame, length, ok := past(g, r.frames)
		if !ok {
			break
		}
		r = recent{r.frames + 1, r.span + length, r.work + frame.Work + frame.Handlers, r.played + frame.Step}
	}
	return r
}

func (f *Figures) frames(g *guest.Status, now time.Duration) {
	w, r := &f.words, lastSecond(g, now)
	f.heading("Frames")
	seconds := max(r.span, 1).Seconds()
	f.row("Rate", w.Fixed(float64(r.frames)/seconds, 1).Add(" a second"), ui.Ink)
	f.row("Game speed", w.Fixed(r.played.Seconds()/seconds, 2).Add("×"), ui.Ink)
	f.row("Late", late(w, g.Late, g.Frames, g.Period), warn(g.Late > 0))
	f.next(4)
	f.chart(f.next(62), g)
}

// late words the count of late frames. With no period there are none, however slow they are.
func late(w *ui.Words, count, frames int64, period time.Duration) *ui.Words {
	if period == 0 && count == 0 {
		return w.Add("no deadline")
	}
	return w.Int(count).Add(" of ").Int(frames)
}

// foundFrames shows a DOS program's. Their work leaves out the waits in the board's account.
func (f *Figures) foundFrames(found *board.Frames, s *run.Status) {
	g := &f.found
	g.Frames, g.Period = min(found.Count, board.RecentFrames, guest.RecentFrames), s.Found.Period
	for i := range g.Frames {
		end := found.Last(g.Frames - 1 - i)
		if g.Recent[i].Start = end.At; i > 0 {
			before := found.Last(g.Frames - i)
			g.Recent[i-1].Work = max(end.At-before.At-max(end.Waited-before.Waited, 0), 0)
		}
	}
	w, r := &f.words, lastSecond(g, s.Now)
	if f.heading("Frames"); r.frames == 0 {
		f.row("Rate", w.Add("no frame found"), ui.Muted)
		return
	}
	f.row("Rate", w.Fixed(float64(r.frames)/max(r.span, 1).Seconds(), 1).Add(" a second"), ui.Ink)
	work := r.work / time.Duration(r.frames)
	f.row("Work in each", w.Fixed(milliseconds(work), 2).Add(" ms"), warn(g.Period > 0 && work > g.Period))
	f.row("Late", late(w, s.Found.Late, s.Found.Frames, g.Period), warn(s.Found.Late > 0))
	f.next(4)
	f.chart(f.next(62), g)
}

// chart draws a bar for each frame, as tall as it lasted, with its work in colour.
func (f *Figures) chart(r ui.Rect, g *guest.Status) {
	c, longest := f.canvas, time.Duration(1)
	for ago := range chartFrames {
		_, length, _ := past(g, ago)
		longest = max(longest, length)
	}
	c.Round(r, 4, ui.Background)
	r = r.Inset(6)
	small := ui.Small.Sized(11.5)
	width := c.Text(r.X, r.Y+5, small.In(ui.Info), "work")
	c.Text(r.X+width, r.Y+5, small, " and waiting")
	c.Bytes(r.Right(), r.Y+5, small.Aligned(ui.Right), f.words.Add("longest ").Fixed(milliseconds(longest), 1).Add(" ms").Take())
	unit, pitch := (r.H-15)/float64(max(longest, g.Period)), r.W/chartFrames
	bar := func(ago int, length time.Duration, col ui.Color) {
		height := max(float64(length)*unit, 1)
		c.Fill(ui.Rect{X: r.Right() - float64(ago+1)*pitch, Y: r.Bottom() - height, W: pitch - 1, H: height}, col)
	}
	for ago := range chartFrames {
		if frame, length, ok := past(g, ago); ok {
			bar(ago, length, ui.Border)
			if g.Period > 0 && frame.Work > g.Period {
				bar(ago, frame.Work, ui.Bad)
			} else {
				bar(ago, frame.Work, ui.Info)
			}
		}
	}
}

// A load is what the CPU did in the last half second or so of emulated time, by the board's account.
type load struct {
	from, waited time.Duration
	instructions int64
	known        bool
	busy, mips   float64
}

func (l *load) note(s *run.Status) {
	const shortest, usual = time.Second / 10, time.Second / 2
	span, waited := s.Now-l.from, s.Account.Waiting()
	next := load{from: s.Now, waited: waited, instructions: s.Instructions}
	switch {
	case l.from == 0 || l.from < s.Account.Since || span < 0: // the account is new
		*l = next
	case span >= usual || span >= shortest && !l.known:
		next.known, next.busy = true, max(1-float64(waited-l.waited)/float64(span), 0)
		next.mips = float64(s.Instructions-l.instructions) / span.Seconds() / 1e6
		*l = next
	}
}

// budget shows the share of its CPU clocks that a frame and the interrupt handlers use.
// Without frames of a set length, it is the share of each tick in which the program does not wait.
func (f *Figures) budget(s *run.Status, program run.Traits) {
	w, hz := &f.words, float64(s.Settings.Model.Hz)
	share, period, label := f.share(s)
	f.heading("Cycle budget")
	if label == "" {
		f.row("Clocks a tick", w.Add("not yet counted"), ui.Muted)
		return
	}
	clocks := period.Seconds() * hz
	f.row(label, w.Fixed(share*clocks, 0).Add(" of ").Fixed(clocks, 0), warn(share > 1))
	r := f.next(figuresRow)
	if share < 10 {
		w.Fixed(100*share, 1).Add("%")
	} else {
		w.Fixed(share, 0).Add("×") // a percentage would run into the bar
	}
	f.canvas.Bytes(r.Right(), r.Y+r.H/2, ui.Figure.Sized(13.5).In(warn(share > 1)).Aligned(ui.Right), w.Take())
	bar, col := ui.Rect{X: r.X, Y: r.Y + 6, W: r.W - 66, H: 9}, ui.Info
	f.canvas.Round(bar, 4, ui.Background)
	if bar.W *= min(share, 1); share > 1 {
		col = ui.Bad
	}
	f.canvas.Round(bar, 4, col)
	if program.X86 && f.load.known {
		f.row("Instructions", w.Fixed(f.load.mips, 2).Add(" million/s"), ui.Ink)
	}
}

func (f *Figures) share(s *run.Status) (share float64, of time.Duration, label string) {
	g := &s.Game
	if !g.Counted() {
		g = &f.found
	}
	if r := lastSecond(g, s.Now); g.Period > 0 && r.frames > 0 {
		return float64(r.work) / float64(r.frames) / float64(g.Period), g.Period, "Clocks a frame"
	}
	if !f.load.known {
		return 0, 0, ""
	}
	return f.load.busy, s.Divisor.Period(), "Clocks a tick"
}
