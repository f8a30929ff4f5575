package opl

// An attenuation is in steps of 0.1875 dB.
type attenuation int32

const (
	quietest  attenuation = 511
	inaudible attenuation = 384 // twelve halvings leave nothing of a 12-bit wave
)

// A stage is the part of its envelope that an operator is in.
type stage uint8

const (
	off stage = iota
	attacking
	decaying
	sustaining
	releasing
)

// A pace is how often an envelope steps: per times in eight turns, where a turn
// comes every 1<<shift samples. All envelopes count turns from power-on.
type pace struct {
	shift uint8
	per   int64 // 0 stands still
}

const fastestRate = 60

// paceOf takes a rate as the manual has it: four times the register's, plus the key's share.
// Each 4 doubles the pace, from a step every 4096 samples up to four in each.
func paceOf(rate uint8) pace {
	rate = min(rate, fastestRate)
	const everySample = 12
	doublings := rate >> 2
	return pace{everySample - min(doublings, everySample), int64(4+rate&3) << (max(doublings, everySample) - everySample)}
}

// steps returns how many steps have come by a moment, and when the moment of one of them.
func (p pace) steps(t Samples) int64 { return int64(t) >> p.shift * p.per >> 3 }
func (p pace) when(step int64) Samples {
	return Samples((step<<3 + p.per - 1) / p.per << p.shift)
}

// rate returns the present stage's rate, which is 0 if the envelope stands still.
func (o *operator) rate() uint8 {
	var r uint8
	switch {
	case o.stage == attacking:
		r = o.attack
	case o.stage == decaying:
		r = o.decay
	case o.stage == releasing, o.stage == sustaining && o.character&holdsSustain == 0:
		r = o.release
	}
	if r == 0 {
		return 0
	}
	return 4*r + o.keyRate
}

// press sets the key. A new note starts its wave again, but attacks from where the last one had faded to.
func (o *operator) press(down bool) {
	switch {
	case down && !o.down:
		o.level, o.stage, o.phase = o.envelope(), attacking, 0
	case !down && o.stage != off:
		o.stage = releasing
	}
	o.down = down
}

func (o *operator) envelope() attenuation {
	if o.stage == off {
		return quietest
	}
	return o.level
}

// goal returns the level at which a falling stage ends, and the stage after it.
func (o *operator) goal() (attenuation, stage) {
	switch {
	case o.stage != decaying:
		return quietest, off
	case o.sustain == 15:
		return 31 << 4, sustaining // 93 dB, where the rest go in threes
	}
	return attenuation(o.sustain) << 4, sustaining
}

// advanceEnvelope moves the envelope from one moment to another. Only an attack, of 40 steps at most, is walked.
func (o *operator) advanceEnvelope(from, to Samples) {
	for o.stage != off {
		rate := o.rate()
		goal, after := o.goal()
		switch {
		case o.stage == attacking && (o.level <= 0 || rate >= fastestRate):
			o.level, o.stage = 0, decaying
			continue
		case o.stage != attacking && o.level >= goal:
			o.stage = after
			continue
		case rate == 0 || from == to:
			return
		}
		p := paceOf(rate)
		done := p.steps(from)
		left := p.steps(to) - done
		switch {
		case left == 0:
			return
		case o.stage == attacking: // each step takes off an eighth
			from = p.when(done + 1)
			o.level += ^o.level * attenuation(p.steps(from)-done) >> 3
		case left < int64(goal-o.level):
			o.level += attenuation(left)
			return
		default:
			from, o.level = p.when(done+int64(goal-o.level)), goal
		}
	}
}

// nextStep returns when the envelope next moves, after now.
func (o *operator) nextStep(now Samples) Samples {
	rate := o.rate()
	if rate == 0 {
		return Never
	}
	p := paceOf(rate)
	return p.when(p.steps(now) + 1)
}
