package race

import (
	"image"
	"image/color"
	"image/draw"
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

// road is the middle of the track, which leaves room for a label above each of ten lanes.
var road = image.Rect(0, lab.Track.Min.Y+2, lab.Track.Max.X, lab.Track.Max.Y-2)

// NewPreview starts an experiment as it stands.
func NewPreview(e lab.Experiment) (*Preview, error) {
	r, err := New(lab.NewPlan(e), Options{})
	if err != nil {
		return nil, err
	}
	p := &Preview{race: r, picture: image.NewRGBA(guest.Screen)}
	draw.Draw(p.picture, p.picture.Rect, image.NewUniform(ui.Background), image.Point{}, draw.Src)
	for i, l := range r.lanes {
		label := l.name
		if len(lab.Varying(r.cases)) > 1 {
			label += ", " + l.detail
		}
		p.write(image.Pt(2, p.trackOf(i).Min.Y-8), label, color.RGBA(l.colour))
	}
	return p, nil
}

func (p *Preview) trackOf(lane int) image.Rectangle {
	middle := (2*lane + 1) * p.picture.Rect.Dy() / (2 * len(p.race.lanes))
	return road.Add(image.Pt(0, middle-1-road.Min.Y))
}

func (p *Preview) write(at image.Point, text string, ink color.RGBA) {
	for i := range len(text) {
		for y, row := range font.Small(text[i]) {
			for x := range 8 {
				if row<<x&0x80 != 0 {
					p.picture.SetRGBA(at.X+8*i+x, at.Y+y, ink)
				}
			}
		}
	}
}

// RunUntil implements menu.Preview.
func (p *Preview) RunUntil(t time.Duration) (redraw time.Duration) {
	redraw = p.race.RunUntil(t)
	marker := p.race.markerPlace()
	for i, l := range p.race.lanes {
		track := p.trackOf(i)
		draw.Draw(p.picture, track, l.picture, road.Min, draw.Src)
		for y := track.Min.Y; y < track.Max.Y; y++ {
			p.picture.SetRGBA(marker, y, color.RGBA(ui.Ink))
		}
	}
	p.serial++
	return redraw
}

// Picture implements menu.Preview.
func (p *Preview) Picture() (*image.RGBA, uint64) { return p.picture, p.serial }

// Close implements menu.Preview.
func (p *Preview) Close() { _ = p.race.Close() }
