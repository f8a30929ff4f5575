package video

// registersFor returns what a BIOS loads into a VGA for a mode.
func registersFor(m Mode) registers {
	r := registers{
		crtc: [...]byte{
			0x5F, 0x4F, 0x50, 0x82, 0x54, 0x80, 0xBF, 0x1F, 0x00, 0x41, 0x00, 0x00, 0, 0, 0, 0,
			0x9C, 0x8E, 0x8F, 0x28, 0x00, 0x96, 0xB9, 0xA3, 0xFF,
		},
		seq:        [...]byte{0x03, 0x01, 0x03, 0x00, 0x02},
		gc:         [...]byte{0, 0, 0, 0, 0, 0x10, 0x0E, 0x00, 0xFF},
		misc:       0x63,
		attrIndex:  attrShow,
		cgaControl: cgaVideoOn,
		cgaColours: cgaBright | cgaCyan,
	}
	r.attr[attrPlanes] = 0x0F
	switch {
	case m.text():
		r.loadText()
	case m.cgaGraphics():
		r.loadCGA(m)
	case m.planar():
		r.loadPlanar(m)
	default:
		r.loadBytes()
	}
	switch m {
	case Mode00h, Mode01h, Mode04h, Mode05h, Mode0Dh:
		copy(r.crtc[:], []byte{0x2D, 0x27, 0x28, 0x90, 0x2B, 0x80})
		if r.crtc[crtcPitch] = 0x14; m.text() {
			r.crtc[0x05] = 0xA0
		}
		r.seq[seqClocking] |= seqHalfClock
	case Mode07h, Mode0Fh:
		r.loadMono(m)
	}
	return r
}

func (r *registers) loadPalette(entry func(i byte) byte) {
	for i := range byte(16) {
		r.attr[i] = entry(i)
	}
}

func (r *registers) loadText() {
	r.misc, r.seq[seqClocking] = 0x67, 0
	r.crtc[0x04], r.crtc[0x05], r.crtc[crtcUnderline] = 0x55, 0x81, 0x1F
	r.crtc[crtcRowHeight], r.crtc[crtcCursorStart], r.crtc[crtcCursorEnd] = 0x4F, 13, 14
	r.attr[attrMode], r.attr[attrPan] = attrBlink|attrLineGraphics, 8
	r.loadPalette(egaBits)
}

func (r *registers) loadCGA(m Mode) {
	r.crtc[crtcRowHeight], r.crtc[crtcMode] = 0xC1, 0xA2
	r.gc[gcMode], r.gc[gcMisc] = gcShiftPairs|gcOddEven, gcMapB8000|gcChainOddEven|gcGraphics
	r.attr[attrMode], r.attr[attrPlanes] = attrGraphics, 0x03
	r.loadPalette(cgaBits)
	if m == Mode06h {
		r.loadPalette(func(byte) byte { return cgaBits(15) })
		r.crtc[crtcMode], r.seq[seqPlanes], r.seq[seqMemory] = 0xC2, 0x01, 0x06
		r.gc[gcMode], r.gc[gcMisc] = 0, gcMapB8000|gcGraphics
		r.attr[attrPlanes] = 0x01
		r.cgaColours |= 0x0F
	}
	r.applyCGAColours(m)
}

func (r *registers) loadPlanar(m Mode) {
	r.crtc[crtcRowHeight], r.crtc[crtcMode] = 0x40, 0xE3
	r.seq[seqPlanes], r.seq[seqMemory] = 0x0F, 0x06
	r.gc[gcMode], r.gc[gcMisc], r.gc[gcCare] = 0, gcMapA0000|gcGraphics, 0x0F
	r.attr[attrMode] = attrGraphics
	r.loadPalette(egaBits)
	switch m {
	case Mode0Dh, Mode0Eh:
		r.crtc[crtcRowHeight] |= crtcDoubleScan
		r.loadPalette(cgaBits)
	case Mode0Fh, Mode10h:
		r.misc = 0xA3
		copy(r.crtc[crtcRetraceStart:], []byte{0x83, 0x85, 0x5D, 0x28, 0x0F, 0x63, 0xBA})
	default:
		r.misc, r.crtc[crtcLines], r.crtc[crtcOverflow] = 0xE3, 0x0B, 0x3E
		copy(r.crtc[crtcRetraceStart:], []byte{0xEA, 0x8C, 0xDF, 0x28, 0x00, 0xE7, 0x04})
	}
	if m == Mode11h {
		r.crtc[crtcMode], r.gc[gcCare], r.attr[attrPlanes] = 0xC3, 0x01, 0x01
		r.loadPalette(func(i byte) byte { return min(i, 1) * 0x3F })
	}
}

func (r *registers) loadBytes() {
	r.crtc[crtcUnderline] = crtcDoubleWords
	r.seq[seqPlanes], r.seq[seqMemory] = 0x0F, seqChained|0x06
	r.gc[gcMode], r.gc[gcMisc], r.gc[gcCare] = gcShiftBytes, gcMapA0000|gcGraphics, 0x0F
	r.attr[attrMode] = attrBytes | attrGraphics
	r.loadPalette(func(i byte) byte { return i })
}

// loadMono makes a monochrome mode of a colour one. In its palette, 08h is lit and 18h is bright.
func (r *registers) loadMono(m Mode) {
	r.misc &^= miscColour
	r.attr[attrMode] |= attrMono | attrBlink
	if m == Mode07h {
		r.crtc[crtcUnderline], r.gc[gcMisc] = 0x0F, gcMapB0000|gcChainOddEven
		r.loadPalette(func(i byte) byte { return min(i&7, 1)<<3 | i&8<<1 })
		return
	}
	r.gc[gcCare], r.attr[attrPlanes] = 0x05, 0x05
	copy(r.attr[:], []byte{0, 0x08, 0, 0, 0x18, 0x18, 0, 0, 0, 0x08, 0, 0, 0, 0x18, 0, 0})
}
