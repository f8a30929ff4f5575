package opl

// Bits of the status, and of regTimerControl.
const (
	statusAny    = 1 << 7 // in the control register it clears the flags
	statusTimer1 = 1 << 6 // and there it masks the timer; timer 2's is the next lower
	statusIdle   = 0x06   // programs tell an OPL2 from an OPL3 by these
)

// A timer counts up from its preset, and sets its flag each time that it passes 255.
type timer struct {
	preset                   byte
	running, masked, flagged bool
	overflow                 Samples // the next, while it runs
}

// timerSteps is how often each timer counts: every 80 and 320 µs, near enough.
var timerSteps = [2]Samples{4, 16}

func (t *timer) period(step Samples) Samples { return (256 - Samples(t.preset)) * step }

// RunTimers brings the timers up to now. It is needed only at NextFlag.
func (c *Chip) RunTimers(now Samples) {
	for i := range c.timers {
		if t := &c.timers[i]; t.running && now >= t.overflow {
			period := t.period(timerSteps[i])
			t.overflow += ((now-t.overflow)/period + 1) * period
			t.flagged = !t.masked
		}
	}
}

func (c *Chip) writeTimers(now Samples, reg, v byte) {
	c.RunTimers(now)
	if reg != regTimerControl {
		c.timers[reg-regTimer1].preset = v
		return
	}
	for i, step := range timerSteps {
		t := &c.timers[i]
		if v&statusAny != 0 {
			t.flagged = false
			continue
		}
		start := v>>i&1 != 0
		if start && !t.running {
			t.overflow = now - now%step + t.period(step) // the divider before it never stops
		}
		t.running, t.masked = start, v&(statusTimer1>>i) != 0
		t.flagged = t.flagged && !t.masked
	}
}

// Status returns the timers' flags.
func (c *Chip) Status() byte {
	status := byte(statusIdle)
	for i, t := range c.timers {
		if t.flagged {
			status |= statusAny | statusTimer1>>i
		}
	}
	return status
}

// Timing reports whether a timer runs that can set its flag.
func (c *Chip) Timing() bool {
	return c.timers[0].running && !c.timers[0].masked || c.timers[1].running && !c.timers[1].masked
}

// NextFlag returns when the status will next change by itself, or Never.
func (c *Chip) NextFlag() Samples {
	next := Never
	for _, t := range c.timers {
		if t.running && !t.masked && !t.flagged {
			next = min(next, t.overflow)
		}
	}
	return next
}
