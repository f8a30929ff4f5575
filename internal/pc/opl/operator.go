package opl

// Bits of RegCharacter.
const (
	hasTremolo   = 1 << 7
	hasVibrato   = 1 << 6
	holdsSustain = 1 << 5
	scalesRate   = 1 << 4
)

// An operator is one oscillator with its envelope.
type operator struct {
	character, scaling, totalLevel, wave uint8
	attack, decay, sustain, release      uint8

	// What follows from those and the voice's pitch.
	pitch   pitch
	keyRate uint8       // what the pitch adds to each rate
	fixed   attenuation // the total level, and what the pitch adds to that

	down  bool
	stage stage
	level attenuation
	phase uint32
}

// A pitch is number × 2^octave × 49716 / 2^20 Hz.
type pitch struct {
	number uint16 // the manual's F-number, of ten bits
	octave uint8
}

// keyLevels is the manual's attenuation in the top octave at 3 dB an octave, by the top of the F-number.
var keyLevels = [16]attenuation{0, 48, 64, 74, 80, 86, 90, 94, 96, 100, 102, 104, 106, 108, 110, 112}

func (o *operator) follow(p pitch, splitLower bool) {
	o.pitch = p
	half := p.number >> 9
	if splitLower {
		half = p.number >> 8 & 1
	}
	o.keyRate = p.octave<<1 | uint8(half)
	if o.character&scalesRate == 0 {
		o.keyRate >>= 2
	}
	const threeDB = 16
	byKey := max(keyLevels[p.number>>6]-threeDB*attenuation(7-p.octave), 0)
	halves := [4]attenuation{0, 2, 1, 4}[o.scaling] // none, 3, 1.5 or 6 dB an octave
	o.fixed = attenuation(o.totalLevel)<<2 + byKey*halves/2
}

// A depth is regRhythm, for its two bits that deepen every tremolo and vibrato.
type depth byte

// The tremolo is a triangle of 210 steps, at 3.7 Hz, and the vibrato one of 8, at 6.1 Hz.
const (
	tremoloStep, tremoloSteps Samples = 64, 210
	vibratoStep, vibratoSteps Samples = 1024, 8
)

// tremolo is 4.8 dB deep, or 1 dB.
func (d depth) tremolo(now Samples) attenuation {
	at := now / tremoloStep % tremoloSteps
	height := attenuation(min(at, tremoloSteps-at))
	if d&deepTremolo != 0 {
		return height >> 2
	}
	return height >> 4
}

// vibrato bends an F-number by its top three bits, which is up to 14 cents, or by half of that.
func (d depth) vibrato(now Samples, number uint16) uint16 {
	at := now / vibratoStep % vibratoSteps
	bend := number >> 7 >> [4]uint8{3, 1, 0, 1}[at%4]
	if d&deepVibrato == 0 {
		bend >>= 1
	}
	if at >= vibratoSteps/2 {
		return number - bend
	}
	return number + bend
}

// halfMultiples is twice the frequency's multiple, by the low bits of RegCharacter.
var halfMultiples = [16]uint32{1, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 20, 24, 24, 30, 30}

// phaseStep returns how far the phase moves in the sample at a moment.
func (o *operator) phaseStep(now Samples, d depth) uint32 {
	number := o.pitch.number
	if o.character&hasVibrato != 0 {
		number = d.vibrato(now, number)
	}
	return uint32(number) << o.pitch.octave >> 1 * halfMultiples[o.character&0xF] >> 1
}

// advance moves the operator from one moment to another, in a bounded time.
func (o *operator) advance(from, to Samples, d depth) {
	o.advanceEnvelope(from, to)
	if o.character&hasVibrato == 0 {
		o.phase += uint32(to-from) * o.phaseStep(from, d)
		return
	}
	const cycle = vibratoStep * vibratoSteps
	if cycles := (to - from) / cycle; cycles > 0 {
		for i := range vibratoSteps {
			o.phase += uint32(cycles*vibratoStep) * o.phaseStep(i*vibratoStep, d)
		}
		from += cycles * cycle
	}
	for from < to {
		until := min(to, nextMultiple(from, vibratoStep))
		o.phase += uint32(until-from) * o.phaseStep(from, d)
		from = until
	}
}

func nextMultiple(after, of Samples) Samples { return after - after%of + of }

// audible reports whether the operator gives anything but zeros now.
func (o *operator) audible() bool { return o.envelope()+o.fixed < inaudible }

// mute reports whether it will give only zeros until it is next written to.
func (o *operator) mute() bool { return !o.audible() && (o.stage != attacking || o.attack == 0) }

// tone returns the operator as it is now, and until when it stays so.
func (o *operator) tone(r *tables, now Samples, d depth) (t tone, until Samples) {
	total, until := o.envelope()+o.fixed, o.nextStep(now)
	if o.character&hasVibrato != 0 {
		until = min(until, nextMultiple(now, vibratoStep))
	}
	if o.character&hasTremolo != 0 {
		total, until = total+d.tremolo(now), min(until, nextMultiple(now, tremoloStep))
	}
	return tone{&r.waves[o.wave], o.phase, o.phaseStep(now, d), uint32(min(total, quietest)) << 4}, until
}
