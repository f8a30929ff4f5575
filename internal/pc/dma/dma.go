// Package dma is the Intel 8237 DMA controller. It counts requests, any number
// at once, and says where each byte is; the board moves the bytes.
//
// Left out: software requests, memory-to-memory moves, cascading, and the
// difference between single, block and demand modes.
package dma

// The registers above the four channels' addresses and counts.
const (
	regCommand = 8 + iota // status, when read
	regRequest
	regMaskOne
	regMode
	regFirstByte
	regReset // the temporary register, when read
	regUnmaskAll
	regMaskAll
)

// Bits of the command and mode registers.
const (
	commandDisable = 1 << 2
	modeToMemory   = 1 << 2
	modeFromMemory = 1 << 3
	modeAutoInit   = 1 << 4
	modeDecrement  = 1 << 5
)

// Indexes of a channel's two registers.
const (
	address = iota
	count
)

// A Controller is one 8237. The zero value has every channel open, with one transfer to go.
type Controller struct {
	channels [4]channel
	command  byte
	masked   byte // bit n is channel n
	ended    byte // the channels that have reached terminal count since the status was read
	highByte bool // the next access to an address or a count is to its high byte
}

type channel struct {
	base, current [2]uint16
	mode          byte
}

// Write stores into the register that a port's low four bits pick.
func (c *Controller) Write(port uint16, v byte) {
	switch port &= 0xF; port {
	case regCommand:
		c.command = v
	case regRequest:
	case regMaskOne:
		c.masked = c.masked&^(1<<(v&3)) | v>>2&1<<(v&3)
	case regMode:
		c.channels[v&3].mode = v
	case regFirstByte:
		c.highByte = false
	case regReset:
		c.command, c.masked, c.ended, c.highByte = 0, 0xF, 0, false
	case regUnmaskAll:
		c.masked = 0
	case regMaskAll:
		c.masked = v & 0xF
	default:
		k, shift := &c.channels[port>>1], c.nextByte()
		for _, r := range []*uint16{&k.base[port&1], &k.current[port&1]} {
			*r = *r&^(0xFF<<shift) | uint16(v)<<shift
		}
	}
}

// Read reports false for a register that cannot be read.
func (c *Controller) Read(port uint16) (v byte, ok bool) {
	switch port &= 0xF; {
	case port < regCommand:
		return byte(c.channels[port>>1].current[port&1] >> c.nextByte()), true
	case port == regCommand:
		v, c.ended = c.ended, 0
		return v, true
	}
	return 0, port == regReset
}

// nextByte returns the shift of the byte that this access is to.
func (c *Controller) nextByte() int {
	c.highByte = !c.highByte
	if c.highByte {
		return 0
	}
	return 8
}

// Remaining returns how many more requests a channel will serve, or that there is no end to them.
func (c *Controller) Remaining(n int) (requests int64, endless bool) {
	k := &c.channels[n]
	if c.command&commandDisable != 0 || c.masked>>n&1 != 0 {
		return 0, false
	}
	return int64(k.current[count]) + 1, k.mode&modeAutoInit != 0
}

// A Direction is which way a channel moves its bytes.
type Direction byte

// The directions. With any other, a channel only counts.
const (
	ToMemory   Direction = modeToMemory
	FromMemory Direction = modeFromMemory
)

// Next returns the low 16 bits of the address that a channel's next request is for, and which way the byte goes.
func (c *Controller) Next(n int) (uint16, Direction) {
	k := &c.channels[n]
	return k.current[address], Direction(k.mode) & (ToMemory | FromMemory)
}

// Request serves some requests on a channel, in constant time. At terminal count
// the channel starts again if it is set to, and otherwise masks itself.
func (c *Controller) Request(n int, requests int64) {
	k := &c.channels[n]
	left, endless := c.Remaining(n)
	switch {
	case left == 0:
		return
	case requests < left:
	case endless:
		c.ended |= 1 << n
		k.current, requests = k.base, (requests-left)%(int64(k.base[count])+1)
	default:
		c.ended, c.masked, requests = c.ended|1<<n, c.masked|1<<n, left
	}
	step := uint16(requests)
	k.current[count] -= step
	if k.mode&modeDecrement != 0 {
		step = -step
	}
	k.current[address] += step
}
