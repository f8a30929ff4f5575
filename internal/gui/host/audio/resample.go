package audio

import (
	"math"
	"sync"
)

const (
	mostSpeed = 64
	lobes     = 8   // of the filter, on each side
	fineness  = 512 // table entries in a lobe
)

// lanczos holds one side of the filter, with a zero at the end.
var lanczos = sync.OnceValue(func() *[lobes*fineness + 1]float32 {
	table := [lobes*fineness + 1]float32{1}
	for i := 1; i < lobes*fineness; i++ {
		x := math.Pi * float64(i) / fineness
		table[i] = float32(lobes * math.Sin(x) * math.Sin(x/lobes) / (x * x))
	}
	return &table
})

// A resampler reads a stream of samples at any pace. The zero value is ready.
type resampler struct {
	in    []int16 // the samples that are still within the filter's reach
	place float64 // of the next output, within in
	out   []float32
}

// convert adds samples to the stream, and returns as many outputs, step
// samples apart, as can now be made. The slice is valid until the next call.
func (r *resampler) convert(samples []int16, step float64) []float32 {
	r.in, r.out = append(r.in, samples...), r.out[:0]
	// Played faster, the highest notes would alias: widen the filter to cut them.
	width := max(1, step)
	reach, stride, table := lobes*width, fineness/width, lanczos()
	for ; r.place+reach < float64(len(r.in)); r.place += step {
		first := max(0, int(math.Ceil(r.place-reach)))
		x := (float64(first) - r.place) * stride
		var sum float32
		for _, v := range r.in[first : int(r.place+reach)+1] {
			sum += float32(v) * table[int(math.Abs(x)+0.5)]
			x += stride
		}
		r.out = append(r.out, sum/float32(width))
	}
	spent := min(max(0, int(r.place-reach)), len(r.in))
	r.in = r.in[:copy(r.in, r.in[spent:])]
	r.place -= float64(spent)
	return r.out
}
