package i8088

import (
	"fmt"
	"strings"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// A rig is a core on a bare board, whose clock lasts 10 ns and whose ports read FFh.
type rig struct {
	*Core
	events []event

	interruptAt Clocks              // when INTR rises
	videoWait   func(Clocks) Clocks // by the clock of the access
	out         func(port uint16, v byte)
}

const clockLength = 10 * time.Nanosecond

func picos(n Clocks) clock.Picos { return clock.PicosOf(time.Duration(n) * clockLength) }

func newRig(config Config, memory *x86.Memory) *rig {
	r := &rig{interruptAt: never}
	config.Rate = clock.Rate{Pulses: 1, Per: clockLength}
	r.Core = New(config, x86.CPU{}, memory, r)
	r.SetFlags(0)
	r.probe = func(e event) { r.events = append(r.events, e) }
	return r
}

func (r *rig) Now() time.Duration        { return r.Elapsed.Duration() }
func (r *rig) present() Clocks           { return Clocks(r.Now() / clockLength) }
func (r *rig) Sync()                     { r.INTR = r.INTR || r.present() >= r.interruptAt }
func (r *rig) Window() x86.Window        { return x86.Window{} }
func (r *rig) In(uint16) byte            { return 0xFF }
func (r *rig) Write(addr uint32, _ byte) { r.Read(addr) }

func (r *rig) Read(uint32) byte {
	if r.videoWait != nil {
		r.Elapsed += picos(r.videoWait(r.present()))
	}
	return 0xFF
}

func (r *rig) Out(port uint16, v byte) {
	if r.out != nil {
		r.out(port, v)
	}
}

// origin is the clock in which prime lets the first byte be read.
const origin Clocks = 100

// prime starts the core at CS:IP with n bytes in the queue and the bus idle,
// or for 0 as a jump leaves it.
func (r *rig) prime(n int) {
	r.now = origin - 7
	r.flush(r.IP)
	for ; int(r.queued) < n; r.queued++ {
		r.queue |= uint64(r.memory.Peek(linear(r.Seg[x86.CS], r.fetchIP))) << (8 * r.queued)
		r.fetchIP++
		r.now, r.fetchAt = origin, never
	}
	r.events = r.events[:0]
	r.leave()
}

// finish runs one instruction with all its repeats.
func (r *rig) finish() x86.Stop {
	r.Deadline = r.Elapsed + picos(1<<24)
	for {
		if stop := r.Step(); stop != x86.StopDeadline || r.progress == finished {
			return stop
		}
	}
}

// trace spells out the clocks after from, up to and with to, as the public test sets do.
func (r *rig) trace(from, to Clocks) string {
	words := make([][3]string, to-from)
	for i := range words {
		words[i] = [3]string{"i", "-", ""}
	}
	put := func(t Clocks, place int, s string) {
		if t > from && t <= to {
			words[t-from-1][place] = s
		}
	}
	for _, e := range r.events {
		if e.end == 0 {
			put(e.at+1, 1, string(e.kind))
			continue
		}
		put(e.at, 0, "1")
		put(e.at, 2, fmt.Sprintf("%c%05X%s", e.kind, e.addr, strings.Repeat("+", int(oneIf(e.word)))))
		put(e.at+1, 0, "2")
		put(e.at+2, 0, "3")
		for t := e.at + 3; t <= e.end; t++ {
			put(t, 0, "w")
		}
		put(e.end+1, 0, "4")
	}
	var text strings.Builder
	for _, w := range words {
		text.WriteString(" " + w[0] + w[1] + w[2])
	}
	return strings.TrimSpace(text.String())
}
