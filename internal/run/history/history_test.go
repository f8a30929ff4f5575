package history

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
)

type lump time.Duration

func (l lump) time() time.Duration { return time.Duration(l) }
func (lump) size(lump) int         { return 1 }

// With room for 100 in two minutes, even gaps would be 1.2 s.
func TestThinningKeepsTheReachAndFavoursThePresent(t *testing.T) {
	s := series[lump]{room: 100}
	for now := MomentEvery; now < 10*time.Minute; now += MomentEvery {
		s.add(lump(now), now-Reach)
		if first := s.items[0].time(); len(s.items) > 100 || first > max(now-Reach, MomentEvery) || first < now-Reach-6*time.Second {
			t.Fatalf("at %v there are %d, from %v", now, len(s.items), first)
		}
		if i := s.upTo(now - 5*time.Second); i > 0 && s.items[i]-s.items[i-1] > lump(1200*time.Millisecond) {
			t.Fatalf("at %v there is nothing between %v and %v", now, s.items[i-1].time(), s.items[i].time())
		}
	}
}

func TestLogGivesBackEveryEvent(t *testing.T) {
	events := []machine.Event{
		{Kind: machine.SetDivisor, Divisor: 9}, {Kind: machine.SetKey, Key: keys.Left, Down: true}, {Kind: machine.SetButton, Button: machine.PadBack},
		{Kind: machine.MoveMouse, X: 1 << 20}, machine.MouseAt(image.Pt(2559, 1597)), {Kind: machine.MoveStick, X: -100, Y: 7},
		{Kind: machine.FlipLock, Key: keys.CapsLock}, {Kind: machine.SetMachine, Chip: 8254},
	}
	var l log
	for i, e := range events {
		l.add(time.Duration(i), e)
	}
	l.forget(1)
	l.cut(7)
	l.add(7, events[7])
	for i, rest := 2, l.between(2, 8); i < 8; i++ {
		if got := rest.take(); got != events[i] {
			t.Errorf("got %+v, want %+v", got, events[i])
		}
	}
}

func TestFloodOfInput(t *testing.T) {
	file, _ := examples.Find("timer30")
	m, err := run.New(run.Defaults(), run.DOS(file))
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	copied, game := New(m), &History{start: new(Checkpoint)}
	const perSecond, entrySize = 50_000, 16
	fits := 0
	for m.Now() < 10*time.Second {
		m.RunUntil(m.Now() + time.Second)
		copied.Keep(m, recording.Position{}, recording.Position{})
		for range perSecond {
			if e := (machine.Event{Kind: machine.PlugPad}); !copied.Event(m.Now(), e) {
				t.Fatal("a program with snapshots has lost its history")
			} else if game.Event(m.Now(), e) {
				fits++
			}
		}
	}
	// Seven seconds' worth fit, and eight do not.
	if first := copied.Moment(0).At; first != 4*time.Second || fits != eventRoom/entrySize {
		t.Errorf("with snapshots it goes back to %v; without, it takes %d events", first, fits)
	}
}

func TestKeysOutlastAFloodAndFollowAReplayBack(t *testing.T) {
	replay := &History{replay: true, start: new(Checkpoint)}
	for _, h := range []*History{new(History), replay} {
		h.Event(1, machine.Event{Kind: machine.SetKey, Key: keys.Left, Down: true})
		for range eventRoom / 16 {
			h.Event(2, machine.Event{Kind: machine.MoveMouse})
		}
		h.Event(3, machine.Event{Kind: machine.SetKey, Key: keys.Left})
		if got := h.Keys(); len(got) != 2 || got[0].At != 1 || !got[0].Down || got[1].At != 3 || h.log.size() > eventRoom {
			t.Errorf("the keys are %v, in a log of %d bytes", got, h.log.size())
		}
	}
	if replay.Cut(2); len(replay.Keys()) != 0 {
		t.Errorf("back at power-on, the keys are %v", replay.Keys())
	}
}

func TestOnlyANoisyPictureLosesDetail(t *testing.T) {
	var a album
	img := image.NewRGBA(image.Rect(0, 0, 640, 480))
	img.Pix[4001] = 7
	if got, _ := a.unpack(a.pack(img, 1)); got.Rect != img.Rect || !bytes.Equal(got.Pix, img.Pix) {
		t.Error("a plain picture has changed")
	}
	_, _ = rand.NewChaCha8([32]byte{}).Read(img.Pix)
	if got, _ := a.unpack(a.pack(img, 2)); got.Rect.Size() != image.Pt(160, 120) || got.RGBAAt(3, 5) != img.RGBAAt(12, 20) {
		t.Errorf("noise comes back as %v", got.Rect)
	}
}
