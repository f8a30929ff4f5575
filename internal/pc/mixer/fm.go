package mixer

import (
	"slices"
	"sync"
	"time"

	"github.com/retro/retro/internal/pc/opl"
)

// fm brings the FM chip's samples to the mixer's rate. They keep their size, so one
// voice at full level has an eighth of full scale.
type fm struct {
	skew  opl.Samples
	in    []int32     // empty while the chip is silent
	first opl.Samples // the moment of in[0], on the mixer's time
}

// The chip makes exactly fmPulses samples while the mixer makes fmPer.
const fmPulses, fmPer = 4375, 4224

func (f *fm) setSkew(skew time.Duration) {
	f.skew = opl.Samples(opl.Clock.Count(max(skew, -skew)))
	if skew < 0 {
		f.skew = -f.skew - 1
	}
}

// FM implements opl.Output.
func (m *Mixer) FM(from, to opl.Samples) []int32 {
	f := &m.fm
	from, to = from+f.skew, to+f.skew
	if len(f.in) == 0 {
		f.first, _ = fmWindow(m.taken)
	}
	if from < f.first { // too late to be heard
		return make([]int32, to-from)
	}
	f.in = extend(f.in, int(to-f.first))
	return f.in[from-f.first : to-f.first]
}

// fmWindow returns the first of the chip's samples that one of the mixer's is made from, and how far
// that is past it, out of fmPer. The last is two back from the present, since the skew is rounded down.
func fmWindow(sample int64) (first opl.Samples, past int) {
	at := (sample + 1) * fmPulses
	return opl.Samples(at/fmPer) - taps - 1, int(at % fmPer)
}

func (f *fm) addTo(sum []int32, first int64) {
	if len(f.in) == 0 {
		return
	}
	filter, heard := fmFilter(), len(f.in)
	f.in = extend(f.in, heard+taps)
	at := 0
	_, past := fmWindow(first)
	for i := 0; i < len(sum) && at < heard; i++ {
		sum[i] += int32(convolve((*[taps]int32)(f.in[at:]), &filter[past*fmPhases/fmPer]) >> (weightBits - fineBits))
		past += fmPulses
		at, past = at+past/fmPer, past%fmPer
	}
	f.in, f.first = drop(f.in[:heard], at), f.first+opl.Samples(at)
}

func convolve(in *[taps]int32, weights *[taps]int16) (sum int64) {
	for i := 0; i < taps; i += 4 {
		sum += int64(in[i])*int64(weights[i]) + int64(in[i+1])*int64(weights[i+1]) +
			int64(in[i+2])*int64(weights[i+2]) + int64(in[i+3])*int64(weights[i+3])
	}
	return sum
}

const (
	fmPhases   = 512 // taking the nearest is wrong by 62 dB less than a tone of 10 kHz
	weightBits = 15
)

// fmFilter is the slope of the filtered step, which is the filter itself, at each place between two samples.
var fmFilter = sync.OnceValue(func() *[fmPhases][taps]int16 {
	filter := new([fmPhases][taps]int16)
	for place := range filter {
		phase := int64(2*(fmPhases-place)-1) << unitBits / (2 * fmPhases)
		for tap, c := range stepLag {
			var slope int64
			for power := terms - 1; power > 0; power-- {
				slope = slope*phase>>unitBits + int64(power)*c[power]
			}
			filter[place][tap] = int16((slope + 1<<(unitBits-weightBits-1)) >> (unitBits - weightBits))
		}
		slices.Reverse(filter[place][:])
	}
	return filter
})
