package ui

import (
	"image"
	"strings"
	"testing"

	"github.com/retro/retro/internal/pc/clock"
)

func TestTroubleOutlastsNews(t *testing.T) {
	var toasts Toasts
	toasts.Show(Trouble, "same", 0)
	toasts.Show(News, "same", 0)
	first := toasts.NextExpiry()
	if toasts.Expire(first-1) || !toasts.Expire(first) || toasts[Trouble].text == "" {
		t.Errorf("at %v the toasts are %v", first, toasts)
	}
	if toasts.Expire(toasts.NextExpiry()); toasts.NextExpiry() != clock.Never {
		t.Errorf("%v never go", toasts)
	}
}

func TestToastsKeepToTheirPlace(t *testing.T) {
	var toasts Toasts
	toasts.Show(News, "short", 0)
	toasts.Show(Trouble, strings.Repeat("long ", 30), 0)
	room := Rect{X: 300, W: MinWidth - 300, H: MinHeight}
	for top, half := range map[bool]int{true: 0, false: MinHeight / 2} {
		c := NewCanvas(image.Pt(MinWidth, MinHeight))
		toasts.Draw(c, Place{Room: room, Top: top})
		img, drawn := Snapshot(c), image.Rectangle{}
		for y := range MinHeight {
			for x := range MinWidth {
				if img.RGBAAt(x, y) != img.RGBAAt(0, 0) {
					drawn = drawn.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		if want := image.Rect(300, half, MinWidth, half+MinHeight/2); drawn.Empty() || !drawn.In(want) {
			t.Errorf("the toasts cover %v, want them within %v", drawn, want)
		}
	}
}
