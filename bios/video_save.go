package bios

const portMiscRead = 0x3CC

// A setting is one byte of the video state.
type setting struct {
	get func() byte
	set func(byte)
}

// saveOrRestore is function 1Ch. The buffer at ES:BX is only for giving back, so its layout is our own.
func (b *BIOS) saveOrRestore(r *Registers) (known bool) {
	const measure, save, restore, block = 0, 1, 2, 64
	const hardware, dataArea, dac = 1, 2, 4 // the bits of CX
	function := byte(r.AX)
	if function > restore {
		return false
	}
	var settings []setting
	if r.CX&hardware != 0 {
		settings = b.hardwareSettings()
	}
	if r.CX&dataArea != 0 {
		settings = append(settings, b.dataSettings()...)
	}
	if r.CX&dac != 0 {
		settings = append(settings, b.dacSettings()...)
	}
	for i, s := range settings {
		switch addr := linear(r.ES, r.BX+uint16(i)); function {
		case save:
			b.m.Write(addr, s.get())
		case restore:
			s.set(b.m.Read(addr))
		}
	}
	if function == measure {
		r.BX = uint16(len(settings)+block-1) / block
	}
	r.AX = pair(high(r.AX), 0x1C)
	return true
}

func (b *BIOS) hardwareSettings() []setting {
	const colourPorts, crtcRetraceEnd, protected = 0x01, 0x11, 0x80
	crtc := func() uint16 { return 0x3B4 + 0x20*uint16(b.m.In(portMiscRead)&colourPorts) }
	list := []setting{{func() byte { return b.m.In(portMiscRead) }, func(v byte) {
		b.m.Out(portMisc, v)
		b.video.mono = v&colourPorts == 0
		b.setIndexed(crtc(), crtcRetraceEnd, b.indexed(crtc(), crtcRetraceEnd)&^protected) // until its own turn comes
	}}}
	add := func(port func() uint16, count byte) {
		for i := range count {
			list = append(list, setting{func() byte { return b.indexed(port(), i) }, func(v byte) { b.setIndexed(port(), i, v) }})
		}
	}
	add(func() uint16 { return portSequencer }, 5)
	add(crtc, 0x19)
	add(func() uint16 { return portGraphics }, 9)
	for i := range byte(attributePage + 1) {
		list = append(list, setting{func() byte { return b.attribute(i) }, func(v byte) { b.setAttribute(i, v) }})
	}
	return list
}

func (b *BIOS) dataSettings() (list []setting) {
	for _, span := range [][2]uint32{
		{bdaVideoMode, bdaCGAColours}, {bdaLastRow, bdaVGAFlags}, {4 * vectorUpperFont, 4*vectorUpperFont + 3}, {4 * vectorFont, 4*vectorFont + 3},
	} {
		for addr := span[0]; addr <= span[1]; addr++ {
			list = append(list, setting{func() byte { return b.m.Read(addr) }, func(v byte) {
				b.m.Write(addr, v)
				if mode, ok := videoModes[v]; ok && addr == bdaVideoMode {
					b.video.mode, b.video.lines = mode, mode.lines
				}
			}})
		}
	}
	return list
}

// dacSettings relies on the DAC, which steps to the next entry by itself.
func (b *BIOS) dacSettings() []setting {
	list := []setting{{
		func() byte { b.m.Out(portDACRead, 0); return b.m.In(portDACMask) },
		func(v byte) { b.m.Out(portDACWrite, 0); b.m.Out(portDACMask, v) },
	}}
	for range 256 * 3 {
		list = append(list, setting{func() byte { return b.m.In(portDAC) }, func(v byte) { b.m.Out(portDAC, v) }})
	}
	return list
}
