package dos

// InDOS is where the flag lies that tells a handler whether DOS is in a call.
var InDOS = at(dataSegment, inDOSFlag)

// Kept reports, once the program has exited, whether an address is in memory that DOS has not freed.
// A boot disk has no DOS to free any.
func (p *process) Kept(addr uint32) bool {
	k := p.dos
	if k == nil {
		return true
	}
	for b, err := k.block(firstBlock); err == nil; b, err = k.block(b.end()) {
		if paragraph := addr / 16; paragraph >= uint32(b.data()) && paragraph < uint32(b.end()) {
			return b.owner != 0 && (b.owner != k.psp || high(k.childResult) == endedResident)
		}
		if b.last {
			break
		}
	}
	return false
}

// bootOffset is where the BIOS loads a boot sector.
const bootOffset = 0x7C00

// LoadedAt returns the linear address of the first byte of the game's own program, or 0 until its batch file has started it.
func (p *process) LoadedAt() uint32 {
	if p.dos == nil {
		return bootOffset
	}
	return p.dos.mainAt
}
