package mixer

import (
	"slices"
	"sync"
	"time"
)

// Slack is how late the mixer may be told of a step of the DAC, so that a card can fetch its bytes in bulk.
const Slack = time.Millisecond

// A dac is the Sound Blaster's. Its range is half of full scale, which is four FM voices at full level.
//
// Each change of level is a filtered step, stretched so that the filter cuts at half the rate
// of the samples. That takes away their images, and lets the rate change at any moment.
type dac struct {
	level int8
	rises []int32 // what each sample to come adds to the one before
	out   int32
}

const (
	levelBits = 7 + fineBits
	placeBits = 16 // the binary point of a moment, in samples
	// mostStretch puts the lowest cut at 3.3 kHz. The widest step must begin before it is heard,
	// so with the Slack the DAC is 3 ms late.
	mostStretch = 6
	dacDelay    = int64(Slack*SampleRate/time.Second) + mostStretch*taps/2
)

// Step sets the DAC's level. It is one of a run of levels that each last about so long.
func (m *Mixer) Step(at time.Duration, level int8, lasts time.Duration) {
	m.dac.step(m.taken, at+m.skew, level, lasts)
}

func (d *dac) step(taken int64, at time.Duration, level int8, lasts time.Duration) {
	size := int32(level) - int32(d.level)
	if size == 0 {
		return
	}
	d.level = level
	// As it stands, the filter cuts at 5/12 of the rate.
	stretch := int64(lasts) * (SampleRate * 5 / 6 << placeBits) / int64(time.Second)
	stretch = min(max(stretch, 1<<placeBits), mostStretch<<placeBits)
	sample, phase := position(at, placeBits)
	start := max((sample+dacDelay-taken)<<placeBits+phase-stretch*taps/2, 0)
	first, n := int(start>>placeBits), int(stretch*taps>>placeBits)
	d.rises = extend(d.rises, first+n+1)

	shape := stepShape()
	stride := shapeSteps << (2 * placeBits) / stretch
	x, was := stride*(1<<placeBits-start%(1<<placeBits))>>placeBits, int32(0)
	for i := range d.rises[first : first+n] {
		is := shape[x>>placeBits]
		d.rises[first+i] += size * (is - was)
		x, was = x+stride, is
	}
	d.rises[first+n] += size * (1<<levelBits - was)
}

func (d *dac) addTo(sum []int32) {
	if len(d.rises) == 0 && d.out == 0 {
		return
	}
	for i := range sum {
		if i < len(d.rises) {
			d.out += d.rises[i]
		}
		sum[i] += d.out
	}
	d.rises = drop(d.rises, len(sum))
}

const shapeSteps = 256 // in each of the filter's samples

// stepShape is how much of a filtered step has come, in small steps of time.
var stepShape = sync.OnceValue(func() (shape []int32) {
	for _, c := range stepLag {
		for place := range int64(shapeSteps) {
			phase := (2*(shapeSteps-place) - 1) << unitBits / (2 * shapeSteps)
			var lag int64
			for _, term := range slices.Backward(c[:]) {
				lag = lag*phase>>unitBits + term
			}
			shape = append(shape, int32((1<<unitBits-lag)>>(unitBits-levelBits)))
		}
	}
	return append(shape, 1<<levelBits)
})
