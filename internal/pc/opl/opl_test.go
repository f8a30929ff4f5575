package opl

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const second Samples = 49716

const loudest = 4084

// A rig is a chip with all that it has played.
type rig struct {
	Chip
	now   Samples
	sound []int32
	deaf  bool
}

func (r *rig) FM(from, to Samples) []int32 {
	r.sound = append(r.sound, make([]int32, max(int(to)-len(r.sound), 0))...)
	return r.sound[from:to]
}

func (r *rig) output() Output {
	if r.deaf {
		return nil
	}
	return r
}

func (r *rig) set(pairs ...byte) *rig {
	for pair := range slices.Chunk(pairs, 2) {
		r.Write(r.now, pair[0], pair[1], r.output())
	}
	return r
}

func (r *rig) play(n Samples) []int32 {
	r.now += n
	r.Play(r.now, r.output())
	return r.FM(r.now-n, r.now)
}

// sine has voice 0's carrier hold a full sine wave, with a period of 64 samples once it is keyed by note.
func sine() *rig { return new(rig).set(0x23, 0x21, 0x63, 0xF0, 0xA0, 0x00) }

const (
	note   = KeyOn | 5<<2 | 2 // F-number 512 in octave 5
	period = 64
)

func peak(sound []int32) float64 { return float64(max(slices.Max(sound), -slices.Min(sound))) }

func down(size float64) float64 { return 20 * math.Log10(loudest/size) }

func harmonic(sound []int32, n float64) float64 {
	var sum complex128
	for i, v := range sound {
		sum += cmplx.Rect(float64(v), 2*math.Pi*n*float64(i)/period)
	}
	return 2 * cmplx.Abs(sum) / float64(len(sound))
}

func cycles(sound []int32) (n float64) {
	for i := 1; i < len(sound); i++ {
		if sound[i-1] < 0 && sound[i] >= 0 {
			n++
		}
	}
	return n
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s: %.4g, want %.4g", what, got, want)
	}
}

func TestTablesRoundTheSameOnAnyHost(t *testing.T) {
	for i := range 256 {
		for _, v := range []float64{logSine(i), exponent(i)} {
			if math.Abs(v-math.Floor(v)-0.5) < 1e-6 {
				t.Errorf("entry %d is %v", i, v)
			}
		}
	}
}

func TestPitch(t *testing.T) {
	near(t, "samples in a second", float64(Clock.Count(time.Second)), 3579545.0/72, 1)
	for multiple, times := range []float64{0.5, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 12, 12, 15, 15} {
		sound := sine().set(0x23, 0x20|byte(multiple), 0xA0, 0x44, 0xB0, KeyOn|4<<2|2).play(second)
		near(t, "cycles of F-number 580 in octave 4", cycles(sound), times*580*16*49716/(1<<20), 1.1)
	}
}

func TestEveryVoiceHasItsOwnRegisters(t *testing.T) {
	for n, slot := range []byte{0, 1, 2, 8, 9, 10, 16, 17, 18} {
		sound := new(rig).set(0x23+slot, 0x21, 0x63+slot, 0xF0, 0xB0+byte(n), note).play(period)
		if peak(sound) != loudest || Slot(n) != slot {
			t.Errorf("voice %d peaks at %v, from slot %d", n, peak(sound), Slot(n))
		}
	}
}

func TestLevels(t *testing.T) {
	for _, tt := range []struct {
		name   string
		writes []byte
		dB     float64
	}{
		{"total level, in steps of 0.75 dB", []byte{0x43, 20}, 15},
		// The manual's table has 18 dB for this F-number in octave 7, and so 12 in octave 5.
		{"key scaling of 3 dB an octave", []byte{0x43, 0x40}, 12},
		{"of 1.5", []byte{0x43, 0x80}, 6},
		{"of 6", []byte{0x43, 0xC0}, 24},
		{"sustain, in steps of 3 dB", []byte{0x63, 0xFF, 0x83, 0x50}, 15},
		{"two operators added", []byte{0x20, 0x21, 0x60, 0xF0, 0xC0, 1}, -6},
	} {
		r := sine().set(tt.writes...).set(0xB0, note)
		r.play(1000)
		near(t, tt.name, down(peak(r.play(period))), tt.dB, 0.15)
	}
}

func TestWaves(t *testing.T) {
	for _, tt := range []struct {
		enable, wave byte
		quarters     [4]float64 // the middle of each, over a sine's
	}{
		{EnableWaves, 0, [4]float64{1, 1, -1, -1}},
		{EnableWaves, 1, [4]float64{1, 1, 0, 0}},
		{EnableWaves, 2, [4]float64{1, 1, 1, 1}},
		{EnableWaves, 3, [4]float64{1, 0, 1, 0}},
		{0, 3, [4]float64{1, 1, -1, -1}},
	} {
		sound := sine().set(RegTest, tt.enable, 0xE3, tt.wave, 0xB0, note).play(period)
		for i, want := range tt.quarters {
			near(t, "a quarter of a wave", float64(sound[period/8+i*period/4])/(loudest*math.Sqrt2/2), want, 0.01)
		}
	}
}

// The manual's times are for 3.6 MHz, from 0 to 100%.
func TestEnvelopeTimes(t *testing.T) {
	until := func(r *rig, s stage) float64 {
		for from := r.now; ; r.play(8) {
			if r.voices[0].operators[carrier].stage == s {
				return float64(r.now-from) / 50
			}
		}
	}
	low := byte(KeyOn | 1) // adds nothing to a rate
	for rate, ms := range map[byte]float64{2: 1413.12, 5: 176.64, 9: 11.04} {
		near(t, "an attack's ms", until(sine().set(0x63, rate<<4, 0x83, 0xF0, 0xB0, low), decaying), ms, ms*0.06)
	}
	for rate, ms := range map[byte]float64{4: 4910.08, 8: 306.88, 13: 9.6} {
		// Those are over 90 dB of the 96.
		near(t, "a release's ms", until(sine().set(0x83, rate, 0xB0, low, 0xB0, 1), off)*90/96, ms, ms*0.02)
	}
	// Key number 11 adds 2 to the rate, or 11 if it is scaled; the lower split makes it 10.
	for _, tt := range []struct {
		character, split byte
		ms               float64
	}{{0x21, 0, 306.88 * 4 / 6}, {0x31, 0, 306.88 / 7}, {0x31, splitLower, 306.88 / 6}} {
		r := sine().set(regKeySplit, tt.split, 0x23, tt.character, 0x83, 8, 0xB0, note, 0xB0, note&^KeyOn)
		near(t, "a scaled release's ms", until(r, off)*90/96, tt.ms, tt.ms*0.02)
	}
	r := sine().set(0x23, 0x01, 0x83, 0x0A, 0xB0, note)
	r.play(second / 10)
	near(t, "a note that is not held, with the key still down", peak(r.play(period)), 0, 0)
}

func TestModulationFollowsBessel(t *testing.T) {
	// At full level a modulator bends the phase by 8π. Here it is 24 dB down, and at 4 times the carrier's half.
	sound := sine().set(0x20, 0x24, 0x40, 32, 0x60, 0xF0, 0xB0, note).play(11 * period)[period:]
	for n := range 4 {
		near(t, "a sideband", harmonic(sound, float64(1+4*n))/loudest, math.Abs(math.Jn(n, 8*math.Pi/16)), 0.01)
	}
}

func TestFeedback(t *testing.T) {
	// Feedback of n bends by π/16 times 2^(n-1), and gives a second harmonic of J2(2β)/β.
	for feedback := byte(1); feedback <= 2; feedback++ {
		sound := new(rig).set(0x20, 0x21, 0x60, 0xF0, 0xC0, feedback<<1|1, 0xB0, note).play(11 * period)[period:]
		bend := math.Pi / 32 * float64(int(1)<<feedback)
		near(t, "the second harmonic", harmonic(sound, 2)/loudest, math.Jn(2, 2*bend)/bend, 0.012)
	}
}

func TestTremoloAndVibrato(t *testing.T) {
	for _, tt := range []struct {
		depths    byte
		dB, cents float64
	}{{0, 1, 7}, {deepTremolo | deepVibrato, 4.8, 14}} {
		sound := sine().set(regRhythm, tt.depths, 0x23, 0xA1, 0xB0, note).play(second)
		const cycle = 49716 * 10 / 37
		near(t, "the tremolo at its deepest", down(peak(sound[cycle/2:][:period])), tt.dB, 0.2)
		near(t, "and a cycle on", down(peak(sound[cycle:][:period])), 0, 0.1)

		o := operator{character: hasVibrato | 1, pitch: pitch{512, 5}}
		for at, way := range map[Samples]float64{2500: 1, 6500: -1, 2500 + 8192: 1} {
			near(t, "the vibrato's cents", 1200*math.Log2(float64(o.phaseStep(at, depth(tt.depths)))/(1<<19/period)), way*tt.cents, 0.6)
		}
	}
}

func TestDrums(t *testing.T) {
	for _, tt := range []struct {
		name      string
		key, slot byte
		pitched   bool
	}{{"bass drum", 0x10, 0x13, true}, {"snare", 8, 0x14, false}, {"tom-tom", 4, 0x12, true}, {"cymbal", 2, 0x15, false}, {"hi-hat", 1, 0x11, false}} {
		r := new(rig).set(0x20+tt.slot, 0x21, 0x60+tt.slot, 0xF0, 0x31, 0x21, 0xB6, note&^KeyOn, 0xB7, note&^KeyOn, 0xB8, note&^KeyOn)
		near(t, tt.name+" out of rhythm mode", peak(r.set(regRhythm, tt.key).play(period)), 0, 0)
		near(t, tt.name+" by the others' keys", peak(r.set(regRhythm, rhythmMode|0x1F&^tt.key).play(period)), 0, 0)
		sound := r.set(regRhythm, rhythmMode|tt.key).play(100 * period)
		near(t, tt.name+"'s peak, which is twice a voice's", peak(sound)/loudest, 2, 0.1)
		if pure := math.Abs(harmonic(sound, 1)/(2*loudest)-1) < 0.01; pure != tt.pitched {
			t.Errorf("the %s is a sine wave: %v", tt.name, pure)
		}
	}
}

func TestTimers(t *testing.T) {
	r := new(rig).set(regTimer1, 0xF0, regTimer2, 0xFB, regTimerControl, 3)
	for _, tt := range []struct {
		at     Samples
		status byte
	}{{16 * 4, 0xC6}, {5 * 16, 0xE6}} {
		at := r.NextFlag()
		r.RunTimers(at)
		if at != tt.at || r.Status() != tt.status {
			t.Errorf("status %02X at %d, want %02X at %d", r.Status(), at, tt.status, tt.at)
		}
	}
	if r.NextFlag() != Never {
		t.Error("flags that are set still make events")
	}
	r.now = 1000
	r.set(regTimerControl, 0x80)
	if r.Status() != 0x06 || r.NextFlag() != 1024 {
		t.Errorf("after a reset of the flags, status %02X until %d: the timers should have run on", r.Status(), r.NextFlag())
	}
}

// scramble writes at random. Without drums and feedback, all that a voice holds is its envelopes and phases.
func scramble(random *rand.Rand, plain bool) (reg, v byte) {
	reg, v = byte(random.Int()), byte(random.Int())
	switch {
	case random.IntN(6) == 0:
		reg = RegKey + byte(random.IntN(Voices))
	case reg&0xE0 == RegLevel:
		v &^= 0x30
	case reg == regRhythm && plain:
		v &^= rhythmMode
	case reg&0xF0 == RegConnection && plain:
		v &= 1
	}
	return reg, v
}

func TestCutsChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var whole, cut rig
	for range 3000 {
		reg, v := scramble(random, false)
		gap := Samples(random.IntN(100))
		first := Samples(random.Int64N(int64(gap) + 1))
		cut.set(reg, v).play(first)
		cut.play(gap - first)
		whole.set(reg, v).now += gap
	}
	whole.play(0)
	if !slices.Equal(whole.sound, cut.sound) || peak(cut.sound) < loudest {
		t.Error("the pieces differ from the whole, or are silent")
	}
}

func TestALateListenerHearsTheSame(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var early, late rig
	var loudness float64
	for range 12 {
		late.deaf = true
		for range 150 {
			reg, v := scramble(random, true)
			gap := Samples(random.IntN(20))
			early.set(reg, v).now += gap
			late.set(reg, v).now += gap
		}
		early.play(20000)
		late.play(20000)
		late.deaf = false
		want, got := early.play(200)[1:], late.play(200)[1:] // the first has the modulator's last
		if !slices.Equal(got, want) {
			t.Fatalf("they differ at %d", late.now)
		}
		loudness = max(loudness, peak(got))
	}
	if loudness < 1000 {
		t.Errorf("only %v was heard", loudness)
	}
}

func TestSilenceAsksForNoSamples(t *testing.T) {
	r := sine().set(0x83, 0x0F, 0xB0, note, 0xB0, 0, regRhythm, rhythmMode)
	heard := len(r.play(1000))
	r.Play(1000*second, r)
	if len(r.sound) != heard {
		t.Errorf("%d more samples were made", len(r.sound)-heard)
	}
}
