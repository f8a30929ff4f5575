package dsp_test

import (
	"slices"
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/dsp"
)

const us = time.Microsecond

// A rig is a processor whose channel has some bytes to give, at 100 µs a sample.
type rig struct {
	dsp.Processor
	now    time.Duration
	bytes  []byte
	stored []byte
	levels []int8
	deaf   bool
}

func (r *rig) Ready() int64 { return int64(len(r.bytes)) }
func (r *rig) Pass(n int64) { r.bytes = r.bytes[n:] }
func (r *rig) Heard() bool  { return !r.deaf }

func (r *rig) Fetch() byte {
	defer r.Pass(1)
	return r.bytes[0]
}

func (r *rig) Store(v byte) {
	r.stored = append(r.stored, v)
	r.Pass(1)
}

func (r *rig) Output(_ time.Duration, level int8, _ time.Duration) {
	r.levels = append(r.levels, level)
}

func newRig(bytes ...byte) *rig {
	r := &rig{bytes: bytes}
	r.send(0xD1, 0x40, 156).levels = nil
	return r
}

func (r *rig) send(bytes ...byte) *rig {
	for _, v := range bytes {
		r.Write(v, r)
	}
	return r
}

func (r *rig) replies() (bytes []byte) {
	for r.HasReply() {
		bytes = append(bytes, r.Read())
	}
	return bytes
}

func (r *rig) reset() *rig {
	r.Reset(true, r)
	r.Reset(false, r)
	return r
}

// interrupts runs on, from event to event as a board does, and returns when each came.
func (r *rig) interrupts(until time.Duration) (times []time.Duration) {
	for r.now < until {
		r.now = min(r.NextInterrupt(), until)
		r.CatchUp(r.now, r)
		if r.Interrupting() {
			times = append(times, r.now/us)
			r.Acknowledge()
		}
	}
	return times
}

func TestReplies(t *testing.T) {
	for _, tt := range []struct {
		name       string
		sent, want []byte
	}{
		{"the version", []byte{0xE1}, []byte{2, 1}},
		{"a byte inverted", []byte{0xE0, 0x5A}, []byte{0xA5}},
		{"the test register", []byte{0xE4, 0x37, 0xE8}, []byte{0x37}},
		{"the speaker", []byte{0xD8, 0xD3, 0xD8}, []byte{0xFF, 0}},
		{"the microphone", []byte{0x20}, []byte{0x80}},
		{"an argument is no command", []byte{0x38, 0xE1, 0x48, 0xE1, 0xE1}, nil},
	} {
		if got := newRig().send(tt.sent...).replies(); !slices.Equal(got, tt.want) {
			t.Errorf("%s: % X, want % X", tt.name, got, tt.want)
		}
	}
	r := newRig().send(0xE4, 7, 0xE1, 0x14).reset().send(0xE8, 0xD8)
	if got := r.replies(); !slices.Equal(got, []byte{0xAA, 7, 0xFF}) {
		t.Errorf("after a reset: % X", got)
	}
	if r.Write(0x41, r) {
		t.Error("it knows a command of the Sound Blaster 16")
	}
}

func TestInterrupts(t *testing.T) {
	for _, tt := range []struct {
		name         string
		first, later []byte // sent at 0, and at 1250 µs
		want         []time.Duration
	}{
		{"one sample", []byte{0x14, 0, 0}, nil, []time.Duration{100}},
		{"a loop", []byte{0x48, 9, 0, 0x1C}, nil, []time.Duration{1000, 2000, 3000, 4000}},
		{"ended", []byte{0x48, 9, 0, 0x1C}, []byte{0xDA}, []time.Duration{1000, 2000}},
		{"ended by a single block", []byte{0x48, 9, 0, 0x1C}, []byte{0x14, 2, 0}, []time.Duration{1000, 2000, 2300}},
		{"paused", []byte{0x14, 19, 0}, []byte{0xD0}, nil},
		{"continued", []byte{0x14, 19, 0, 0xD0}, []byte{0xD4}, []time.Duration{3250}},
		{"replaced while paused", []byte{0x14, 19, 0}, []byte{0xD0, 0x14, 0, 0}, []time.Duration{1350}},
		{"high speed", []byte{0x40, 233, 0x48, 9, 0, 0x91}, []byte{0xF2}, []time.Duration{230, 1260}},
		{"which hears no command", []byte{0x48, 19, 0, 0x90}, []byte{0xD0}, []time.Duration{2000, 4000}},
		{"silence", []byte{0x80, 4, 0}, nil, []time.Duration{500}},
		{"4-bit ADPCM, with a reference", []byte{0x75, 4, 0}, nil, []time.Duration{900}},
		{"2.6-bit", []byte{0x76, 4, 0}, nil, []time.Duration{1500}},
		{"2-bit, looped", []byte{0x48, 4, 0, 0x1F}, nil, []time.Duration{1700, 3700}},
		{"recording", []byte{0x24, 4, 0}, nil, []time.Duration{500}},
		{"more than the channel has", []byte{0x40, 236, 0x14, 100, 0}, nil, nil},
	} {
		for _, deaf := range []bool{false, true} {
			r := newRig(make([]byte, 100)...).send(tt.first...)
			r.deaf = deaf
			got := r.interrupts(1250 * us)
			got = append(got, r.send(tt.later...).interrupts(4000*us)...)
			if !slices.Equal(got, tt.want) {
				t.Errorf("%s: interrupts at %d µs, want %d", tt.name, got, tt.want)
			}
		}
	}
}

func TestATransferWaitsForItsChannel(t *testing.T) {
	r := newRig().send(0x14, 1, 0)
	r.interrupts(1050 * us)
	r.bytes = []byte{1, 2}
	if got := r.interrupts(time.Second); !slices.Equal(got, []time.Duration{1200}) || r.NextInterrupt() != clock.Never {
		t.Errorf("interrupts at %d µs", got)
	}
}

func TestLevels(t *testing.T) {
	for _, tt := range []struct {
		name        string
		sent, bytes []byte
		want        []int8
	}{
		{"direct", []byte{0x10, 0xFF, 0x10, 0}, nil, []int8{127, -128}},
		{"the speaker switch", []byte{0xD3, 0x10, 0x90, 0xD1}, nil, []int8{0, 0, 16}},
		{"plain", []byte{0x14, 2, 0}, []byte{0x80, 0x81, 0x7F}, []int8{0, 1, -1}},
		// Steps of 1, 2, 4 and 8: up 7, 15, 30 and 60, down 4 and so to a step of 4, and down 6.
		{"4-bit", []byte{0x75, 3, 0}, []byte{0x80, 0x77, 0x77, 0x89}, []int8{0, 7, 22, 52, 112, 108, 102}},
		{"stops at the top", []byte{0x75, 1, 0}, []byte{0xF8, 0x77}, []int8{120, 127, 127}},
		{"2.6-bit", []byte{0x77, 1, 0}, []byte{0x80, 0b011_101_01}, []int8{0, 3, 0, 5}},
		{"2-bit", []byte{0x17, 1, 0}, []byte{0x80, 0b01_01_11_00}, []int8{0, 1, 4, -2, 2}},
	} {
		r := newRig(tt.bytes...).send(tt.sent...)
		r.interrupts(time.Second)
		if !slices.Equal(r.levels, tt.want) {
			t.Errorf("%s: %d, want %d", tt.name, r.levels, tt.want)
		}
	}
}

// Creative's drivers send these two bytes, and jump to the address that comes back.
func TestIdentification(t *testing.T) {
	r := newRig().send(0xE2, 0x06)
	r.bytes = make([]byte, 2)
	r.CatchUp(0, r)
	if want := []byte{0x3A, 0x08}; !slices.Equal(r.send(0xE2, 0x6B).stored, want) {
		t.Errorf("% X, want % X", r.stored, want)
	}
}
