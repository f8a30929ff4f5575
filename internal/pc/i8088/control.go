package i8088

import "github.com/retro/retro/internal/pc/x86"

// The vectors that the CPU uses itself.
const (
	vectorDivide   = 0
	vectorStep     = 1
	vectorBreak    = 3
	vectorOverflow = 4
)

// correct is the time to take the queue's length off the fetch pointer, which is how the chip learns IP.
func (c *Core) correct() { c.idle(2) }

// jumpBy is how every relative jump ends.
func (c *Core) jumpBy(distance uint16) {
	c.suspend()
	c.correct()
	c.idle(1)
	c.flush(c.IP + distance)
}

// branch takes a jump's distance, and the clocks that deciding takes each way.
func (c *Core) branch(taken bool, ifTaken, ifNot Clocks) {
	distance := uint16(int8(c.take()))
	if !taken {
		c.idle(ifNot)
		return
	}
	c.idle(ifTaken)
	c.jumpBy(distance)
}

func (c *Core) jumpIf() { c.branch(c.Holds(c.opcode), 2, 1) }

func (c *Core) jumpIfNoCount() {
	c.idle(2)
	c.branch(c.Reg[x86.CX] == 0, 2, 1)
}

func (c *Core) loop() {
	c.Reg[x86.CX]--
	c.idle(2)
	c.branch(c.Reg[x86.CX] != 0, 1, 0)
}

// loopWhile is LOOPNE and LOOPE.
func (c *Core) loopWhile() {
	c.Reg[x86.CX]--
	c.idle(2)
	c.branch(c.Reg[x86.CX] != 0 && c.zeroMatches(c.opcode), 2, 1)
}

// zeroMatches reports whether ZF is the low bit of a LOOP's opcode or a REP prefix.
func (c *Core) zeroMatches(opcode byte) bool {
	const jumpIfNotZero = 0x75
	return c.Holds(jumpIfNotZero ^ opcode&1)
}

func (c *Core) jumpFarDirect() {
	ip, cs := c.takeWord(), c.takeWord()
	c.suspend()
	c.idle(1)
	c.Seg[x86.CS] = cs
	c.flush(ip)
}

func (c *Core) jumpFarRM() {
	c.idle(1)
	c.suspend()
	c.Seg[x86.CS] = c.secondWord()
	c.flush(c.operand)
}

func (c *Core) call() {
	distance := c.takeWord()
	c.callNear(c.IP + distance)
}

func (c *Core) callNear(ip uint16) {
	c.suspend()
	c.correct()
	c.idle(1)
	c.enterRoutine(ip)
}

// enterRoutine flushes before it pushes the return offset, so a fetch gets in first.
func (c *Core) enterRoutine(ip uint16) {
	back := c.IP
	c.flush(ip)
	c.idle(3)
	c.push(back)
	c.overlap()
}

// callFar starts with fetching suspended.
func (c *Core) callFar(cs, ip uint16) {
	c.correct()
	c.push(c.Seg[x86.CS])
	c.Seg[x86.CS] = cs
	c.idle(3)
	c.enterRoutine(ip)
}

func (c *Core) callFarDirect() {
	ip, cs := c.takeWord(), c.takeWord()
	c.idle(1)
	c.suspend()
	c.callFar(cs, ip)
}

func (c *Core) callFarRM() {
	c.idle(1)
	cs := c.secondWord()
	c.idle(1)
	c.suspend()
	c.callFar(cs, c.operand)
}

func (c *Core) returnNear() {
	ip := c.pop()
	c.suspend()
	c.flush(ip)
	c.idle(1)
}

// popReturn is the part that the other returns share. Bit 3 of the opcode makes it far.
func (c *Core) popReturn() {
	ip := c.pop()
	c.suspend()
	if c.idle(1); c.opcode&8 != 0 {
		c.idle(1)
		c.Seg[x86.CS] = c.pop()
	}
	c.flush(ip)
	c.idle(2)
}

func (c *Core) returnFar() {
	c.idle(2)
	c.popReturn()
}

// returnAndRelease is RET and RETF with a count of bytes.
func (c *Core) returnAndRelease() {
	n := c.takeWord()
	c.idle(1)
	c.popReturn()
	c.Reg[x86.SP] += n
	c.idle(1)
}

func (c *Core) returnFromInterrupt() {
	c.returnFar()
	c.popFlags()
	c.idle(1)
}

// enterHandler differs between the chips: the 8086 suspends fetching before it reads the vector.
func (c *Core) enterHandler(vector byte) {
	if c.wide {
		c.suspend()
	}
	c.idle(2)
	ip := c.read(0, uint16(vector)*4, x86.Word)
	c.idle(1)
	cs := c.read(0, uint16(vector)*4+2, x86.Word)
	c.suspend()
	c.idle(1)
	c.push(c.Flags())
	c.SetFlags(c.Flags() &^ (x86.FlagIF | x86.FlagTF))
	c.idle(2)
	c.callFar(cs, ip)
}

// callInterrupt is a clock longer on the 8086.
func (c *Core) callInterrupt() {
	vector := c.take()
	c.idle(1 + oneIf(c.wide))
	c.enterHandler(vector)
}

func (c *Core) breakpoint() {
	c.idle(4)
	c.enterHandler(vectorBreak)
}

func (c *Core) interruptOnOverflow() {
	if c.idle(2); c.Flags()&x86.FlagOF != 0 {
		c.idle(3)
		c.enterHandler(vectorOverflow)
	}
}

// setFlag is CLC, STC, CLI, STI, CLD and STD.
func (c *Core) setFlag() {
	flag, was := [4]uint16{x86.FlagCF, x86.FlagIF, x86.FlagDF}[c.opcode>>1&3], c.Flags()
	if c.opcode&1 == 0 {
		c.SetFlags(was &^ flag)
		return
	}
	if c.SetFlags(was | flag); flag == x86.FlagIF && was&flag == 0 {
		c.SetShadow(x86.AfterSTI)
	}
}

// halt lets a fetch that is already decided run, and then signals the halt. It
// takes a clock longer to end unless its second clock found the bus long idle, or just after a transfer.
func (c *Core) halt() {
	second := c.now - 1
	quiet := c.end+3 < second && c.fetchAt > second+1
	c.slowToWake = !quiet && (c.end+2 != second || c.fetched != 0)
	for c.fetchAt <= second+2 {
		c.fetch()
	}
	c.suspended, c.fetchAt = true, never
	c.now = max(c.now, c.end) + 3
	c.Halted, c.stop = true, x86.StopHalt
}

// lock keeps the refresh off the bus until the next instruction starts.
func (c *Core) lock() {
	c.catchUp()
	c.refresh.serve(c.end, c.now)
	c.refresh.lock(c.now)
}

// trap is x86.TrapOpcode. Outside the trap area it is LOCK.
func (c *Core) trap() {
	if c.TrapFrom != 0 && linear(c.Seg[x86.CS], c.IP-1) >= c.TrapFrom {
		c.stop = x86.StopTrap
	} else {
		c.lock()
	}
}
