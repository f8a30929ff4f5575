package opl

// The operators of a voice.
const (
	modulator = iota
	carrier
)

// A voice is two operators. The first may feed back into itself, and either bends the second's phase or is added to it.
type voice struct {
	operators [2]operator
	pitch     pitch
	keyed     bool
	added     bool
	feedback  uint8

	at           Samples // how far it has been played
	last, before int32   // the modulator's latest samples
}

func (v *voice) write(row, value byte) {
	switch row {
	case RegPitch:
		v.pitch.number = v.pitch.number&0x300 | uint16(value)
	case RegKey:
		v.pitch = pitch{uint16(value&3)<<8 | v.pitch.number&0xFF, value >> 2 & 7}
		v.keyed = value&KeyOn != 0
	case RegConnection:
		v.feedback, v.added = value>>1&7, value&1 != 0
	}
}

func (v *voice) advance(to Samples, d depth) {
	if to > v.at {
		v.operators[modulator].advance(v.at, to, d)
		v.operators[carrier].advance(v.at, to, d)
		v.at = to
	}
}

// play brings the voice up to now. As the bass drum it is twice as loud, and its modulator is never heard itself.
func (v *voice) play(now Samples, d depth, drum bool, out Output) {
	m, c := &v.operators[modulator], &v.operators[carrier]
	var samples []int32
	for out != nil && v.at < now && (!c.mute() || v.added && !m.mute()) {
		if samples == nil {
			samples = out.FM(v.at, now)
		}
		r := rom()
		first, firstUntil := m.tone(r, v.at, d)
		second, secondUntil := c.tone(r, v.at, d)
		n := min(now, firstUntil, secondUntil) - v.at
		v.synthesize(r, first, second, drum, samples[:n])
		samples = samples[n:]
		v.advance(v.at+n, d)
	}
	v.advance(now, d)
}

// synthesize adds the voice to samples. The carrier gets the modulator's sample one sample late.
func (v *voice) synthesize(r *tables, first, second tone, drum bool, samples []int32) {
	feeds, bends, heard, gain := maskIf(v.feedback != 0), maskIf(!v.added), maskIf(v.added && !drum), 1-maskIf(drum)
	last, before, weaken := v.last, v.before, (9-v.feedback)&15
	for i := range samples {
		last, before = r.sample(&first, first.next()+uint32((last+before)>>weaken&feeds)), last
		samples[i] += gain * (r.sample(&second, second.next()+uint32(before&bends)) + before&heard)
	}
	v.last, v.before = last, before
}

func maskIf(set bool) int32 {
	if set {
		return -1
	}
	return 0
}
