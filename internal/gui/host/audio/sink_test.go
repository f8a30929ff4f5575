package audio

import (
	"slices"
	"testing"
)

// A tally is a sink that plays at once all that it is given.
type tally struct{ pcm []byte }

func (s *tally) Play(pcm []byte) { s.pcm = append(s.pcm, pcm...) }
func (*tally) Waiting() int      { return 0 }

func TestASinkIsSparedALongSilence(t *testing.T) {
	sink := new(tally)
	p := OpenSink(sink)
	write := func(level int16, times int) []byte {
		sink.pcm = nil
		for range times {
			p.Write(slices.Repeat([]int16{level}, 10*millisecond))
		}
		return sink.pcm
	}
	write(0, 98)
	if len(write(0, 1)) == 0 {
		t.Error("a rest of under a second was left out")
	}
	gaps := p.Gaps()
	if got := write(0, 100); len(got) > 0 {
		t.Errorf("%d bytes of a long silence were played", len(got))
	}
	// The sound that ends it is as far ahead of the ear as any other.
	if got := write(9000, 1); len(got) != p.target*frameBytes || got[len(got)-1] == 0 || p.Gaps() != gaps {
		t.Errorf("%d bytes ended the silence, with %d more gaps", len(got), p.Gaps()-gaps)
	}
}
