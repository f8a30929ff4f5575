package bios

import "fmt"

const bdaVideoMode = bda + 0x49

func (a *romImage) addVideoTables() {}

func (b *BIOS) startVideo() { b.videoService(&Registers{AX: 3}) }

// videoService is INT 10h.
func (b *BIOS) videoService(r *Registers) {
	if high(r.AX) != 0 {
		b.m.Ignore(0x10, high(r.AX))
		return
	}
	mode := byte(r.AX) & 0x7F
	if !b.m.SetVideoMode(mode, r.AX&0x80 != 0) {
		b.m.Fail(fmt.Errorf("video mode %02Xh is not supported", mode))
		return
	}
	b.m.Write(bdaVideoMode, mode)
}
