package inspect

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
)

// answers are the keys that title screens and menus most often ask for.
var answers = [...]string{"enter", "space", "1", "y"}

// cardAnswers are those by which a set-up screen offers a better video card.
var cardAnswers = [...]string{"1", "2", "3", "4", "5", "e", "v"}

// isTitle reports whether a key puts another screen in the scene's place, as on a title or a menu. Those can race like play,
// and say nothing of the game behind them. Each key is pressed twice, since one that hides a game to pause it also brings it back.
func (q *inquiry) isTitle(since []machine.Input) bool {
	const apart, enough, glimpse = 2 * keyscript.Tap, 6 * keyscript.Tap, keyscript.Tap / 3
	from := q.scene.from
	began := from.Now()
	releases := slices.DeleteFunc(slices.Clone(since), func(in machine.Input) bool { return in.Down || in.At <= began })
	start := func(taps ...machine.Input) *run.Machine {
		m, inputs := fork(from, from.Settings().Model), slices.Concat(taps, releases)
		slices.SortStableFunc(inputs, func(a, b machine.Input) int { return cmp.Compare(a.At, b.At) })
		m.Schedule(inputs)
		return m
	}
	show := func(m *run.Machine, at time.Duration) *image.RGBA {
		m.Watch(at)
		q.play(m, at, upTo(playEffort))
		picture, _ := m.Picture()
		return picture
	}
	// No game leaves its play for a later card's mode, so a short look is enough to know a set-up screen.
	if from.Restore().Board().VGA.Mode() < video.Mode0Dh {
		upgrades := func(m *run.Machine) bool {
			q.play(m, began+keyscript.Tap, upTo(takeEffort))
			return m.Board().VGA.Mode() >= video.Mode0Dh
		}
		if slices.ContainsFunc(cardAnswers[:], func(name string) bool {
			key, _ := keys.Named(name)
			return upgrades(start(keyscript.Tapped(key, began)...))
		}) {
			return true
		}
	}
	alone, still := start(), scenery{screenOf(from)}
	for at := began + 3*glimpse; at <= began+enough; at += glimpse {
		if !still.narrow(show(alone, at)) || alone.Done() {
			return false // it ends by itself
		}
	}
	return slices.ContainsFunc(answers[:], func(name string) bool {
		key, _ := keys.Named(name)
		m := start(slices.Concat(keyscript.Tapped(key, began), keyscript.Tapped(key, began+apart))...)
		m.Board().Observe(board.Observer{})
		gone := still.isGone(show(m, began+enough)) && !m.Done()
		// In play, a letter or a digit may well bring up a question, such as whether to start again.
		return gone && (len(name) > 1 || m.Board().Account().Waited[board.ForInput] < enough/2)
	})
}

// A scenery is a picture in which all that has been seen to move is transparent.
type scenery struct{ *image.RGBA }

type pixel [4]byte

// narrow takes out what differs in another picture. It reports whether that has the same size.
func (s scenery) narrow(picture *image.RGBA) bool {
	if picture.Rect != s.Rect {
		return false
	}
	for i := 0; i < len(s.Pix); i += len(pixel{}) {
		if pixel(s.Pix[i:]) != pixel(picture.Pix[i:]) {
			*(*pixel)(s.Pix[i:]) = pixel{}
		}
	}
	return true
}

// isGone reports whether a picture lacks most of what stands out from the background, or has covered much of the background.
func (s scenery) isGone(picture *image.RGBA) bool {
	const word = 200 // pixels, below which there is nothing to go by
	if picture.Rect != s.Rect {
		return true
	}
	type tally struct{ all, lost int }
	var total, background tally
	byColour := map[pixel]*tally{{}: {}}
	colour, t := pixel{}, byColour[pixel{}]
	for i := 0; i < len(s.Pix); i += len(colour) {
		if next := pixel(s.Pix[i:]); next != colour {
			colour, t = next, cmp.Or(byColour[next], new(tally))
			byColour[colour] = t
		}
		if colour == (pixel{}) {
			continue
		}
		t.all, total.all = t.all+1, total.all+1
		if colour != pixel(picture.Pix[i:]) {
			t.lost, total.lost = t.lost+1, total.lost+1
		}
		if t.all >= background.all {
			background = *t
		}
	}
	all, lost := total.all-background.all, total.lost-background.lost
	return all >= word && 2*lost > all || 4*background.lost > s.Rect.Dx()*s.Rect.Dy()
}
