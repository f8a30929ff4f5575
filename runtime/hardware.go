package runtime

// In reads an I/O port.
func (pc *PC) In(port uint16) byte { return pc.guest().In(port) }

// Out writes an I/O port.
func (pc *PC) Out(port uint16, v byte) { pc.guest().Out(port, v) }

// Hook points an interrupt vector at handler until unhook is called. The handler
// runs with interrupts off, and calling next runs the one that it replaced.
//
// A handler for vector 8 or 9 must either call next or send the EOI itself, with
// Out(0x20, 0x20). If it does neither, that interrupt never comes again.
func (pc *PC) Hook(vector byte, handler func(next func())) (unhook func()) {
	return pc.guest().Hook(vector, handler)
}

// SetInterrupts turns the CPU's interrupts on or off, as STI and CLI do, and
// returns the setting that it replaced.
func (pc *PC) SetInterrupts(on bool) (was bool) { return pc.guest().Board().SetInterrupts(on) }
