package race

import (
	"image"
	"image/color"
	"math"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/pc/font"
)

// A Preview is a race on one small screen, for the menu.
type Preview struct {
	race    *Race
	picture *image.RGBA
	serial  uint64
}

// The preview has a label on the left of each lane, and a road on the right.
const labelWidth = 156

// NewPreview starts an experiment as it stands.
func NewPreview(e lab.Experiment) (*Preview, error) {
	r, err := New(lab.NewPlan(e), Options{})
	if err != nil {
		return nil, err
	}
	p := &Preview{race: r, picture: image.NewRGBA(guest.Screen)}
	p.fill(p.picture.Rect, ui.Background)
	for i, l := range r.lanes {
		y := p.roadOf(i).Min.Y + 2
		if len(lab.Varying(r.cases)) > 1 && len(r.lanes) <= 10 {
			p.write(image.Pt(2, y+5), l.detail, color.RGBA(ui.Muted))
			y -= 4
		}
		p.write(image.Pt(2, y), l.name, color.RGBA(l.colour))
	}
	return p, nil
}

func (p *Preview) roadOf(lane int) image.Rectangle {
	middle := (2*lane + 1) * p.picture.Rect.Dy() / (2 * len(p.race.lanes))
	return image.Rect(labelWidth, middle-6, p.picture.Rect.Dx(), middle+7)
}

func (p *Preview) fill(r image.Rectangle, ink ui.Color) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			p.picture.SetRGBA(x, y, color.RGBA(ink))
		}
	}
}

func (p *Preview) write(at image.Point, text string, ink color.RGBA) {
	for i := range min(len(text), labelWidth/8) {
		for y, row := range font.Small(text[i]) {
			for x := range 8 {
				if row<<x&0x80 != 0 {
					p.picture.SetRGBA(at.X+8*i+x, at.Y+y, ink)
				}
			}
		}
	}
}

func (p *Preview) RunUntil(t time.Duration) (redraw time.Duration) {
	redraw = p.race.RunUntil(t)
	for i, l := range p.race.lanes {
		const dash, spacing = 6, 46
		road := p.roadOf(i)
		p.fill(road, roadColour)
		for x := road.Min.X - int(math.Mod(l.car.Played*secondWidth/carPixel, spacing)); x < road.Max.X; x += spacing {
			p.fill(image.Rect(x, road.Min.Y, x+dash, road.Min.Y+1).Intersect(road), ui.Faint)
		}
		middle := (road.Min.X + road.Max.X) / 2
		p.fill(image.Rect(middle, road.Min.Y, middle+1, road.Max.Y), ui.Ink)
		offset, _ := l.car.offset(float64(road.Dx())*carPixel + trailLength) // it draws no trail
		at := image.Pt(middle+int(offset/carPixel)-lab.CarWidth/2, road.Min.Y+3)
		for run := range carRuns {
			p.fill(image.Rect(run.x, run.y, run.x+run.length, run.y+1).Add(at), l.ink(run.ink))
		}
	}
	p.serial++
	return redraw
}

func (p *Preview) Picture() (*image.RGBA, uint64) { return p.picture, p.serial }

func (p *Preview) Close() { _ = p.race.Close() }
