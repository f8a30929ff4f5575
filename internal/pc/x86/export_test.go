package x86

// What recorded_test.go needs. It is outside the package because cpucase imports this one.

type SparseBus = sparseBus

const MemorySize = memorySize

var Finish, TimingFor = finish, timingFor

// NewMemoryWithA20 returns RAM that goes on past 1 MiB, as it did for the 286 that was recorded.
func NewMemoryWithA20() *Memory {
	return &Memory{lines: 2*memorySize - 1, device: reach, romFrom: reach}
}

// Restart gives a core the empty queue that follows a jump.
func (c *Fast) Restart() {
	c.Elapsed, c.Halted, c.pipeline = 0, false, c.flushed
	c.shadow, c.Deadline = noShadow, 1<<20
}

// Warm lets the instruction at CS:IP run in line at once.
func (c *Fast) Warm() { c.marks[unwrapped(c.Seg[CS], c.IP)] |= markRuns }

// RefillClocks is how long before the time 0 of Restart the first fetch began.
const RefillClocks = refillClocks
