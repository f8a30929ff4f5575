package opl

// In rhythm mode the last three voices are five drums. The bass drum is an
// ordinary voice, and the other four have an operator each.
const (
	bassDrum = 6 + iota
	hatAndSnare
	tomAndCymbal
)

// drumKeys is each operator's bit in regRhythm.
var drumKeys = [Voices][2]byte{bassDrum: {1 << 4, 1 << 4}, hatAndSnare: {1 << 0, 1 << 3}, tomAndCymbal: {1 << 2, 1 << 1}}

// noise is a shift register of 23 bits, kept inverted so that zero is a state of its cycle.
// It stands still while no drum is heard, which nobody can tell.
type noise uint32

func (n *noise) next() uint32 {
	bit := *n & 1
	*n = *n>>1 | (^(*n>>14^bit)&1)<<22
	return uint32(bit)
}

func (c *Chip) playDrums(now Samples, out Output) {
	a, b, d := &c.voices[hatAndSnare], &c.voices[tomAndCymbal], depth(c.rhythm)
	drums := [...]*operator{&a.operators[modulator], &a.operators[carrier], &b.operators[modulator], &b.operators[carrier]}
	var samples []int32
	for out != nil && a.at < now {
		var tones [len(drums)]tone
		r, until, mute := rom(), now, true
		for i, o := range drums {
			t, steady := o.tone(r, a.at, d)
			tones[i], until, mute = t, min(until, steady), mute && o.mute()
		}
		if mute {
			break
		}
		if samples == nil {
			samples = out.FM(a.at, now)
		}
		c.synthesizeDrums(r, tones, samples[:until-a.at])
		samples = samples[until-a.at:]
		a.advance(until, d)
		b.advance(until, d)
	}
	a.advance(now, d)
	b.advance(now, d)
}

// synthesizeDrums gives three of the drums a phase made of noise, and of bits of the hi-hat's and the
// cymbal's own phases. Those bits are square waves at unrelated pitches, which ring like metal.
func (c *Chip) synthesizeDrums(r *tables, tones [4]tone, samples []int32) {
	hat, snare, tom, cymbal := &tones[0], &tones[1], &tones[2], &tones[3]
	for i := range samples {
		h, y, hiss := hat.next(), cymbal.next(), c.noise.next()
		metal, skin := ((h>>2^h>>7)|(h>>3^y>>5)|(y>>3^y>>5))&1, h>>8&1
		samples[i] += 2 * (r.sample(hat, metal<<9|[2]uint32{0x34, 0xD0}[(metal^hiss)&1]) +
			r.sample(snare, skin<<9|(skin^hiss)<<8) +
			r.sample(tom, tom.next()) +
			r.sample(cymbal, metal<<9|0x100))
	}
}
