package guest

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/dsp"
	"github.com/retro/retro/internal/pc/mixer"
	"github.com/retro/retro/internal/pc/pic"
)

const streamPeriod = 45 * time.Microsecond

// StreamClock is the rate of a sample's values on the Sound Blaster: 22 kHz.
func StreamClock() clock.Rate { return clock.Rate{Pulses: 1, Per: streamPeriod} }

const (
	mostSamples = 8       // at once
	blockSize   = 256     // values in each half of the buffer, which is 11.5 ms
	bufferAt    = 0x80000 // a DMA page that nothing else uses
	mixCost     = 2       // instructions to add a value in, and as many to store a sum
)

// The 8237's ports for the card's channel.
const (
	portDMAAddress   = 2 * board.DMASound
	portDMACount     = portDMAAddress + 1
	portDMAMask      = 0x0A
	portDMAMode      = 0x0B
	portDMAFirstByte = 0x0C
	portDMAPage      = 0x83
)

// A stream mixes samples as a game's driver did. The card goes round a buffer by DMA
// and interrupts after each half, and the handler fills the half that has just been played.
type stream struct {
	samples [mostSamples][]int16 // what is left of each, the newest first
	limiter mixer.Limiter

	hooked  bool
	stride  int // the samples' values for each one played; 0 while the card is stopped
	silence int // halves in a row that held nothing
}

// HasDAC reports whether the machine has a Sound Blaster, free of charge.
func (g *Guest) HasDAC() bool { return g.board.Model().Sound == board.SoundBlaster }

// MixSample plays values on that card, over the others. With too many, the oldest gives way. With nil, they all stop.
func (g *Guest) MixSample(values []int16) {
	defer g.board.SetInterrupts(g.board.SetInterrupts(false))
	g.Poll()
	s := &g.player.stream
	if values == nil {
		clear(s.samples[:])
		return
	}
	playing := slices.DeleteFunc(s.samples[:], func(left []int16) bool { return len(left) == 0 })
	copy(s.samples[1:], playing)
	s.samples[0] = values
	if s.stride == 0 {
		g.startStream()
	}
}

func (g *Guest) startStream() {
	const loopFromMemory, masked, silent = 0x58, 4, 0x80
	s := &g.player.stream
	if !s.hooked {
		s.hooked = true
		g.Hook(8+byte(board.IRQSound), g.onBlockPlayed)
		g.Out(portPIC+1, g.In(portPIC+1)&^(1<<board.IRQSound))
	}
	for i := range uint32(2 * blockSize) {
		g.board.Memory.Poke(bufferAt+i, silent)
	}
	g.board.Work(2 * blockSize * g.model.RAMByte())
	g.Out(portDMAMask, masked|board.DMASound)
	g.Out(portDMAMode, loopFromMemory|board.DMASound)
	g.Out(portDMAPage, bufferAt>>16)
	g.Out(portDMAFirstByte, 0)
	g.outEach(portDMAAddress, 0, 0)
	g.outEach(portDMACount, (2*blockSize-1)&0xFF, (2*blockSize-1)>>8)
	g.Out(portDMAMask, board.DMASound)
	g.setStride()
	g.outEach(board.PortDSPWrite, dsp.SpeakerOn, dsp.BlockSize, (blockSize-1)&0xFF, (blockSize-1)>>8, dsp.PlayLooped)
}

func (g *Guest) outEach(port uint16, bytes ...byte) {
	for _, v := range bytes {
		g.Out(port, v)
	}
}

// setStride lowers the rate on a slow machine, until four samples take under a quarter of its time.
func (g *Guest) setStride() {
	const fourSamples, slowest = 5 * mixCost, 5
	stride := min(1+int(4*(fourSamples*g.model.Instruction).Duration()/streamPeriod), slowest)
	if s := &g.player.stream; s.stride != stride {
		s.stride = stride
		g.outEach(board.PortDSPWrite, dsp.TimeConstant, byte(256-stride*int(streamPeriod/time.Microsecond)))
	}
}

// onBlockPlayed is the card's interrupt. It asks the 8237 which half is free, in case it has missed one.
func (g *Guest) onBlockPlayed(func()) {
	s := &g.player.stream
	g.In(board.PortDSPStatus)
	if s.stride != 0 {
		g.Out(portDMAFirstByte, 0)
		playing := uint32(g.In(portDMAAddress)) | uint32(g.In(portDMAAddress))<<8
		g.setStride()
		mixed := g.fillBlock(bufferAt + (playing&blockSize ^ blockSize))
		g.stopIfSilent(mixed)
		g.board.SetInterrupts(true) // the timer need not wait for the mixing
		g.Spend((mixed + 1) * mixCost * blockSize)
		g.board.SetInterrupts(false)
	}
	g.Out(portPIC, pic.EOI)
}

// stopIfSilent stops the card once both halves have played nothing, so that silence costs nothing.
func (g *Guest) stopIfSilent(mixed int) {
	s := &g.player.stream
	s.silence++
	if mixed > 0 {
		s.silence = 0
	}
	if s.silence > 2 {
		s.stride, s.silence = 0, 0
		g.Out(board.PortDSPWrite, dsp.Pause)
	}
}

// fillBlock returns how many samples it mixed.
func (g *Guest) fillBlock(at uint32) (mixed int) {
	s := &g.player.stream
	var sums [blockSize]int32
	for n, left := range s.samples {
		values := left[:min(len(left), blockSize*s.stride)]
		for i, v := range values {
			sums[i/s.stride] += int32(v)
		}
		s.samples[n] = left[len(values):]
		mixed += min(len(values), 1)
	}
	for i, sum := range sums {
		level := int(s.limiter.Apply(int64(sum) / int64(s.stride)))
		g.board.Memory.Poke(at+uint32(i), byte((level+0x8080)>>8))
	}
	return mixed
}
