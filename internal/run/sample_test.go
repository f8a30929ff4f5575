package run

import (
	"math"
	"testing"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/wav"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/mixer"
	"github.com/retro/retro/internal/testkit/soundtest"
)

// sine is a full-scale tone of 1 kHz.
func sine(length time.Duration) []int16 {
	s := wav.Sound{Hz: 22050, Values: make([]int16, length*22050/time.Second)}
	for i := range s.Values {
		s.Values[i] = int16(math.MaxInt16 * math.Sin(2*math.Pi*1000*float64(i)/22050))
	}
	return s.Resample(guest.SampleClock())
}

func powerOn(t *testing.T, config GameConfig, game func(*guest.Guest)) *Machine {
	return start(t, config, func(g *guest.Guest) error { game(g); g.Sleep(time.Hour); return nil })
}

func TestASampleIsHeardOnEveryMachine(t *testing.T) {
	for _, name := range machine.ModelNames() {
		m := powerOn(t, GameConfig{Machine: name}, func(g *guest.Guest) {
			g.Sleep(time.Second / 2)
			g.Music().Add(guest.Note{Hz: 300, Length: time.Second})
			g.PlaySample(sine(time.Second))
		})
		var cone mixer.Mixer
		m.Board().Listen(&cone)
		hear := func(from, to time.Duration) []int16 {
			m.RunUntil(to)
			cone.Take(from)
			return cone.Take(to)
		}
		busy := m.Board().InterruptTime()
		during := hear(700*time.Millisecond, 1400*time.Millisecond)
		share := float64(m.Board().InterruptTime()-busy) / float64(850*time.Millisecond)
		tone, second := soundtest.Amplitude(during, 1000), soundtest.Amplitude(during, 2000)
		t.Logf("%s: divisor %d takes %.0f%%; second harmonic %.0f dB", name, m.Board().Divisor(), 100*share, soundtest.Decibels(second, tone))
		// Widths from none to all swing the cone by one edge's worth.
		if want := mixer.Swing / 2.0; tone < 0.8*want || tone > want || second > tone/3 || soundtest.Amplitude(during, 300) > tone/50 || share > 0.5 {
			t.Errorf("%s: the tone's amplitude is %.0f, want nearly %.0f and little else", name, tone, want)
		}
		if hz := soundtest.Pitch(hear(1800*time.Millisecond, 2*time.Second)); math.Abs(hz-300) > 1 || m.Board().Divisor() != clock.DefaultDivisor {
			t.Errorf("%s: afterwards the music is at %.0f Hz, and the divisor %d", name, hz, m.Board().Divisor())
		}
	}
}

func TestSamplesLeaveTheGamesClocksAlone(t *testing.T) {
	short := sine(150 * time.Millisecond)
	for _, name := range []string{"xt", "486"} {
		for _, divisor := range []int{65536, 17025, 1193} {
			var hooked int64
			m := powerOn(t, GameConfig{Machine: name, Divisor: divisor}, func(g *guest.Guest) {
				hooked, _ = g.GameClock()
				g.Hook(0x08, func(next func()) { hooked++; next() })
				for range 10 {
					g.PlaySample(short)
					if g.Sleep(g.Now() + 100*time.Millisecond); g.Divisor() != clock.Divisor(divisor) {
						t.Errorf("the game sees a divisor of %d", g.Divisor())
					}
					g.Sleep(g.Now() + 200*time.Millisecond)
				}
			})
			const length = 4 * time.Second
			m.RunUntil(length)
			s, want := m.Status(), clock.PIT.Count(length)/int64(divisor)
			if missed := want - s.Game.Clock; missed < 0 || missed > 1+want/1000 || hooked != s.Game.Clock || s.BIOSError().Abs() > clock.DefaultDivisor.Period() {
				t.Errorf("%s at %d: %d ticks and %d calls of a hook, want %d; the time of day is off by %v", name, divisor, s.Game.Clock, hooked, want, s.BIOSError())
			}
		}
	}
}

func TestANewDivisorEndsTheSampleAndLosesNoTime(t *testing.T) {
	m := powerOn(t, GameConfig{}, func(g *guest.Guest) { g.PlaySample(sine(time.Second)) })
	m.RunUntil(100 * time.Millisecond)
	if err := m.Apply(machine.Event{Kind: machine.SetDivisor, Divisor: 1193}); err != nil {
		t.Fatal(err)
	}
	m.RunUntil(500 * time.Millisecond)
	if _, pulses := m.Game().GameClock(); m.Board().Divisor() != 1193 || (clock.PIT.Time(pulses)-m.Now()).Abs() > time.Millisecond {
		t.Errorf("the divisor is %d, and the game's ticks add up to %v", m.Board().Divisor(), clock.PIT.Time(pulses))
	}
}

func TestThePITClockStaysFineDuringASample(t *testing.T) {
	var longest time.Duration
	m := powerOn(t, GameConfig{Pacing: "elapsed", Clock: "pit"}, func(g *guest.Guest) {
		g.PlaySample(sine(200 * time.Millisecond))
		g.Frames(func(step time.Duration) bool { longest = max(longest, step); g.Spend(24_000); return true }) // 1 ms
	})
	m.RunUntil(400 * time.Millisecond)
	if s := m.Status(); longest > 1200*time.Microsecond || math.Abs(s.Game.Speed()-1) > 0.001 {
		t.Errorf("the longest step is %v, and the speed %.4f", longest, s.Game.Speed())
	}
}
