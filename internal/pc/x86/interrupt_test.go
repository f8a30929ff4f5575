package x86

import "testing"

const irqVector = 8

// interruptAfter raises INTR after n instructions or elements, and runs until the CPU stops.
func interruptAfter(c *Fast, n int) Stop {
	for range n {
		c.Deadline = c.Elapsed + 1
		c.Run()
	}
	c.INTR, c.Deadline = true, 1<<20
	return c.Run()
}

func TestWhereAnInterruptIsTaken(t *testing.T) {
	for _, tt := range []struct {
		name  string
		flags uint16
		code  []byte
		after int
		ip    uint16
	}{
		{"at once", FlagIF, []byte{nop}, 0, 0},
		{"between any two", FlagIF, []byte{incAX, incAX, incAX}, 2, 2},
		{"not between a prefix and its opcode", FlagIF, []byte{0x2E, 0x2E, nop, nop}, 1, 3},
		{"one after STI", 0, []byte{nop, sti, nop, nop}, 0, 3},
		{"not within STI, CLI", 0, []byte{sti, cli, nop, sti, nop, nop}, 0, 5},
		{"a second STI adds no delay", 0, []byte{sti, sti, nop}, 0, 2},
		{"one after MOV SS", FlagIF, []byte{0x8E, 0xD0, nop, nop}, 1, 3},
		{"one after POP SS", FlagIF, []byte{0x16, 0x17, nop, nop}, 2, 3},
		{"straight after MOV DS", FlagIF, []byte{0x8E, 0xD8, nop}, 1, 2},
		{"straight after POPF", 0, []byte{0xB4, FlagIF >> 8, 0x50, 0x9D, nop}, 0, 4},
		{"straight after IRET", 0, []byte{0x68, 0, FlagIF >> 8, 0x0E, 0x6A, 7, iret, nop}, 0, 7},
	} {
		c := boot(I80286, tt.code...)
		c.SetFlags(tt.flags)
		expect(t, tt.name, interruptAfter(c, tt.after), StopInterrupt)
		expect(t, tt.name+": IP", c.IP, tt.ip)
	}
}

func TestInterruptSavesAndClearsFlags(t *testing.T) {
	c := boot(I8086, nop)
	c.SetFlags(FlagIF | FlagTF | FlagDF | FlagCF)
	c.Interrupt(irqVector)
	expectHandler(t, c, irqVector, 0)
	expect(t, "saved CS", stackWord(c, stackTop-4), codeAt>>4)
	expect(t, "saved flags", stackWord(c, stackTop-2), 0xF002|FlagIF|FlagTF|FlagDF|FlagCF)
	expect(t, "flags", c.Flags(), 0xF002|FlagDF|FlagCF)
}

func TestSTIThenHLTCannotMissAnInterrupt(t *testing.T) {
	c := boot(I80286, sti, hlt, nop)
	expect(t, "first stop", interruptAfter(c, 0), StopHalt)
	expect(t, "second stop", c.Run(), StopInterrupt)
	c.Interrupt(irqVector)
	expectHandler(t, c, irqVector, 2)
}

func TestHaltLastsWhileInterruptsAreOff(t *testing.T) {
	c := boot(I80286, hlt, incAX)
	expect(t, "stop", interruptAfter(c, 5), StopHalt)
	expect(t, "instructions", c.Instructions, 1)
}

func TestAnInterruptedREPFinishesItsWork(t *testing.T) {
	for _, model := range []Model{I8086, I80286} {
		c := boot(model, prefixRepE, 0x2E, opMOVS) // REP MOVSB from the code segment
		text := []byte("all twenty of these.")
		load(c, codeAt+0x100, text...)
		load(c, handlerSegment<<4+irqVector*16, iret)
		c.Reg[SI], c.Reg[CX] = 0x100, 20
		c.SetFlags(FlagIF)
		expect(t, "stop", interruptAfter(c, 7), StopInterrupt)
		expect(t, "IP and CX", [2]uint16{c.IP, c.Reg[CX]}, [2]uint16{0, 13})
		c.INTR = false
		c.Interrupt(irqVector)
		expect(t, "stop", c.Run(), StopHalt)
		expect(t, "copy", string(c.ram[dataAt:][:21]), string(text)+"\x00")
	}
}

func TestTrapFlag(t *testing.T) {
	for _, tt := range []struct {
		name     string
		model    Model
		flags    uint16
		code     []byte
		vector   uint16
		returnTo uint16
	}{
		{"after one instruction", I8086, FlagTF, []byte{nop, nop}, vectorStep, 1},
		{"not after the POPF that sets it", I8086, 0, []byte{0xB4, 1, 0x50, 0x9D, nop, nop}, vectorStep, 5},
		{"after the POPF that clears it", I8086, FlagTF, []byte{0x9D, nop}, vectorStep, 1},
		{"not straight after POP SS", I8086, FlagTF, []byte{0x17, nop, nop}, vectorStep, 2},
		{"straight after STI", I8086, FlagTF, []byte{sti, nop}, vectorStep, 1},
		{"after one element of a REP", I8086, FlagTF, []byte{prefixRepE, opSTOS}, vectorStep, 0},
		{"an 8086 steps into INT", I8086, FlagTF, []byte{0xCD, 9}, vectorStep, 9 * 16},
		{"a later CPU does not", I80286, FlagTF, []byte{0xCD, 9}, 9, 2},
	} {
		t.Run(tt.name, func(t *testing.T) {
			c := boot(tt.model, tt.code...)
			c.Reg[CX] = 5
			c.SetFlags(tt.flags)
			expectHandler(t, c, tt.vector, tt.returnTo)
		})
	}
}

func TestLongWorkRespectsTheDeadline(t *testing.T) {
	c := boot(I8086, prefixRepE, opSTOS+1)
	c.Reg[CX], c.Deadline = 0xFFFF, 10_000
	expect(t, "stop", c.Run(), StopDeadline)
	expect(t, "time", c.Elapsed, 10_000)
	expect(t, "instructions", c.Instructions, 1)
}
