package x86

// The 286 and 386 have a bus unit that fetches code whenever it has nothing else to
// do, a decoder, and an execution unit, all working at once. An instruction starts when
// it has been fetched and decoded, and stalls while the bus is busy or has wait states.

// A queue is the state of the first two. Times are clocks after the last instruction ended.
type queue struct {
	fetched int32  // bus widths of code, from the one in which the next instruction starts
	arrived clocks // when the last of them came
	busFree clocks
	decoded clocks // when the decoder finished the last instruction
}

const (
	decodeLatency = 4   // from the decoder to the execution unit
	stopLatency   = 3   // and to the bus unit
	refillClocks  = 6   // how long before its end a jump starts to fetch
	longAgo       = -12 // earlier times make no difference
	// How many bytes the bus unit runs ahead: its own queue, and the instructions that wait decoded.
	queue286, queue386, decodedBytes = 6, 16, 4
)

func (q queue) pack() pipeline {
	field := func(t clocks) pipeline { return pipeline(uint8(max(t, longAgo))) }
	return pipeline(q.fetched) | field(q.arrived)<<8 | field(q.busFree)<<16 | field(q.decoded)<<24
}

func (p pipeline) queue() queue {
	return queue{int32(uint8(p)), clocks(int8(p >> 8)), clocks(int8(p >> 16)), clocks(int8(p >> 24))}
}

// refill returns the queue after a jump. A call writes its return address after the first fetch.
func (p *prices) refill(writes int32) queue {
	arrived := p.readCycle - refillClocks
	return queue{1, arrived, arrived + min(writes, 1)*p.writeCycle, longAgo}
}

func (q *queue) fetch(cycle clocks) {
	q.busFree += cycle
	q.fetched, q.arrived = q.fetched+1, q.busFree
}

// fetchBefore starts every fetch that there is room for before time t.
func (q *queue) fetchBefore(t clocks, room int32, cycle clocks) {
	for q.busFree < t && q.fetched < room {
		q.fetch(cycle)
	}
}

// claim takes the bus at time t or as soon after as it is free, and returns the wait.
// No fetch starts in the clock before.
func (q *queue) claim(t, length clocks, room int32, cycle clocks) clocks {
	q.fetchBefore(t-1, room, cycle)
	wait := max(q.busFree-t, 0)
	q.busFree = t + wait + length
	return wait
}

// jumpWait returns how long a jump that would end at time end waits for the bus.
// Fetching stops soon after the decoder has seen it.
func (q queue) jumpWait(end clocks, room int32, cycle clocks) clocks {
	q.fetchBefore(q.decoded+stopLatency, room, cycle)
	return max(q.busFree-(end-refillClocks), 0)
}

// decodeTime brings an instruction through the decoder, and returns how many bus widths it lies in.
// A 286 decodes a byte in a clock, and takes one more to sign-extend; a 386 decodes a part in a clock.
func (c *Fast) decodeTime(q *queue, in *instruction) (widths int32) {
	lane := int32(1)<<c.busShift - 1
	end := int32(in.at)&lane + int32(in.length()) - 1
	widths = end>>c.busShift + 1
	work, tail := clocks(in.prefixes+in.parts), clocks(1)
	if c.model == I80286 {
		work = clocks(in.length()) + clocks(in.extended)
		tail = min(work, end&lane+1+clocks(bit(in.extended != 0)))
	} else if in.length() == 2 && traits[in.class].uses&(jumps|mayJump) != 0 {
		work = 1 // a short jump's distance goes with its opcode
	}
	for q.fetched < widths {
		q.fetch(c.readCycle)
	}
	firstCame, lastCame := q.arrived-(q.fetched-1)*c.readCycle, q.arrived-(q.fetched-widths)*c.readCycle
	q.decoded = max(max(q.decoded, firstCame)+work, lastCame+tail)
	return widths
}

// accesses returns how many operands an instruction reads from memory, and how many it writes.
func (in *instruction) accesses() (reads, writes int32) {
	t := &traits[in.class]
	reads, writes = int32(t.loads+t.pops), int32(t.stores+t.pushes)
	if in.inMemory {
		reads += int32(bit(t.uses&readsRM != 0))
		writes += int32(bit(t.uses&writesRM != 0))
	}
	return reads, writes
}

// timePrefetched is setCost for the 286 and 386.
func (c *Fast) timePrefetched(in *instruction) {
	q, uses, cycle := c.pipeline.queue(), traits[in.class].uses, c.readCycle
	ahead := int32(queue286)
	if c.model == I80386 {
		ahead = queue386
	}
	if uses&jumps == 0 {
		ahead += decodedBytes
	}
	room := c.decodeTime(&q, in) + ahead>>c.busShift
	start := max(q.decoded+decodeLatency, 0)
	if in.index != noRegister && (in.displaced || c.model == I80386) {
		start++ // to add up the address
	}

	base, extra := c.counts(in)
	reads, writes := in.accesses()
	cycles := max(int32(in.width)>>c.busShift, 1) // for each operand
	reading, writing := reads*cycles*cycle, writes*cycles*c.writeCycle
	readWaits := reading - reads*busClocks
	end := start + base
	switch {
	case in.repeats():
		extra, writes = max(extra+readWaits, reading+writing), 0
	case reads != 0:
		end += q.claim(start+1, reading, room, cycle) + readWaits
		if writes != 0 {
			room = 0 // it keeps the bus
		}
	}
	// The execution unit goes on while its last write is made.
	lastWrite := max(writing-c.writeCycle-(writes-1)*busClocks, 0)
	switch {
	case uses&jumps != 0:
		end += lastWrite
		end += q.jumpWait(end, room, cycle)
		in.after = c.refill(writes * int32(bit(in.class != classINT))).pack()
	case writes != 0:
		end += q.claim(end-writes*busClocks, writing, room, cycle) + lastWrite
		in.after = c.moveOn(q, in, end, ahead)
	default:
		if uses&mayJump != 0 {
			extra += q.jumpWait(end+extra, room, cycle)
		}
		in.after = c.moveOn(q, in, end, ahead)
	}
	in.cost, in.extra, in.taken = c.time(end), c.time(extra), c.flushed
}

// moveOn returns the queue that the next instruction finds, when this one ends at time end.
func (c *Fast) moveOn(q queue, in *instruction, end clocks, ahead int32) pipeline {
	q.fetched -= (int32(in.at)&(1<<c.busShift-1) + int32(in.length())) >> c.busShift
	q.fetchBefore(end, ahead>>c.busShift, c.readCycle)
	return queue{q.fetched, q.arrived - end, max(q.busFree-end, 0), q.decoded - end}.pack()
}
