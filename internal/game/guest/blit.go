package guest

import (
	"image"
	"sort"

	"github.com/retro/retro/internal/pc/clock"
)

// undisturbed returns for how long the back buffer can be drawn on before an interrupt
// or the host comes. Until then, nothing can tell one run of pixels from the next.
func (g *Guest) undisturbed() clock.Picos {
	cpu := g.board.CPU
	if !g.canvas.buffered || cpu.INTR {
		return 0
	}
	return cpu.Deadline - cpu.Elapsed
}

// DrawShape is BeginDrawing, and then CopyRun for each of a shape's runs that is in a row
// of the clip, moved by p. Those that end undisturbed are done together.
func (g *Guest) DrawShape(p image.Point, s *Shape) {
	view := g.BeginDrawing()
	if !s.Bounds().Add(p).Overlaps(view) {
		return
	}
	runs := s.runsIn(max(view.Min.Y-p.Y, 0), min(view.Max.Y-p.Y, s.size.Y))
	for len(runs) > 0 {
		n := g.affordable(runs)
		if n > 0 && g.canvas.view == view { // a handler may have changed it
			g.blit(p.Sub(g.canvas.camera), s, runs[:n])
		} else {
			n = 1
			g.CopyRun(p.X+int(runs[0].left), p.Y+int(runs[0].y), s.pixels[runs[0].first:runs[0].end()])
		}
		runs = runs[n:]
	}
}

// affordable returns how many of the runs would end undisturbed, even if none were clipped.
func (g *Guest) affordable(runs []run) int {
	room := g.undisturbed()
	late := func(i int) bool { return g.bufferCost(i+1, int(runs[i].end()-runs[0].first)) >= room }
	switch {
	case room <= 0:
		return 0
	case late(len(runs) - 1):
		return sort.Search(len(runs), late)
	}
	return len(runs)
}

// blit draws runs whose rows are all within the clip, moved by a point on the screen.
func (g *Guest) blit(p image.Point, s *Shape, runs []run) {
	c := &g.canvas
	left, right := int32(max(c.clip.Min.X-p.X, 0)), int32(min(c.clip.Max.X-p.X, s.size.X))
	if !c.presenter.allDrawn() {
		for _, r := range runs {
			if r.right > left && r.left < right {
				c.presenter.drawn[p.Y+int(r.y)].cover(p.X+int(max(r.left, left)), p.X+int(min(r.right, right)))
			}
		}
	}
	seen, pixels := s.copyRuns(c.back, p.Y*width+p.X, runs, left, right)
	g.board.CPU.Elapsed += g.bufferCost(seen, pixels) + clock.Picos(len(runs)-seen)*g.model.Instruction
}

// copyRuns copies the parts of runs from column left up to right, and counts them. A seek spends half its time here.
func (s *Shape) copyRuns(back []byte, origin int, runs []run, left, right int32) (seen, pixels int) {
	for i := 0; ; i++ {
		for i < len(runs) && (runs[i].right <= left || runs[i].left >= right) {
			i++
		}
		if i >= len(runs) {
			return seen, pixels
		}
		r := &runs[i]
		x, end := r.left, r.right
		if x < left || end > right {
			x, end = max(x, left), min(end, right)
		}
		from, to := s.pixels[r.first+x-r.left:r.first+end-r.left], back[origin+int(r.y*width+x):]
		seen, pixels = seen+1, pixels+len(from)
		if len(from) == 16 { // a tile's row, which then needs no call
			*(*[16]byte)(to) = [16]byte(from)
		} else {
			copy(to, from)
		}
	}
}
