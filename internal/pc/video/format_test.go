package video

import (
	"image"
	"strings"
	"testing"
)

func TestANewPitchBearsOnlyOnTheRowsBelow(t *testing.T) {
	b := newBench(t, New(VGA), Mode13h)
	b.Watch(0)
	b.Write(0, graphicsBase+50*320, 4)
	b.now = dot(2, 100, 700)
	b.set(portCRTCIndex, crtcPitch, 0)
	b.now = dot(2, 400, 0)
	b.wantRow("above", 0, 49, 0)
	b.wantRow("the same row to the bottom", 0, 199, 4)
	b.now = dot(3, 400, 0)
	b.wantRow("the next frame", 0, 199, 0)
}

func TestPanningAndTheSplitScreen(t *testing.T) {
	b := newBench(t, New(VGA), Mode10h)
	b.Write(0, graphicsBase+1, 0x80)
	b.Write(0, graphicsBase+80, 0x40)
	b.setAttribute(attrPan, 3)
	b.set(portCRTCIndex, crtcSplit, 43) // with bit 8, line 299
	b.set(portCRTCIndex, crtcRowHeight, 0)
	b.wantRow("panned", 4, 0, 0, 15, 0)
	b.wantRow("the next row comes in at the right", 637, 0, 0, 15, 0)
	b.wantRow("below the split", 5, 300, 15)
	b.setAttribute(attrMode, attrGraphics|attrSplitPan)
	b.wantRow("held still below the split", 8, 300, 15)
	b.set(portCRTCIndex, crtcPreset, 0x20)
	b.setAttribute(attrPan, 0)
	b.wantRow("panned by a byte", 0, 0, 15)
}

func TestTextScrollsSmoothly(t *testing.T) {
	b := newBench(t, New(VGA), Mode03h)
	b.WriteBytes(0, cgaBase+162, []byte{0xDB, 0x0E})
	b.set(portCRTCIndex, crtcPreset, 5)
	b.setAttribute(attrPan, 2) // three dots
	b.wantRow("up by five", 5, 11, 0, 14)
	b.wantRow("above that", 6, 10, 0)
}

func TestBlankingCutsThePicture(t *testing.T) {
	b := newBench(t, New(VGA), Mode13h)
	b.WriteBytes(0, graphicsBase+149*320, []byte(strings.Repeat("\x02", 640)))
	b.set(portCRTCIndex, crtcBlankStart, 43, 0xB9)
	b.wantRow("line 298", 0, 149, 2)
	b.wantRow("line 300", 0, 150, 0)
}

func TestCGAMemoryAndRegisters(t *testing.T) {
	b := newBench(t, New(CGA), Mode06h)
	b.Write(0, cgaBase+cgaSize+0x2001, 0x81)
	check(t, "16 KiB, twice", b.Read(cgaBase+0x2001), 0x81)
	b.Out(0, portCGAColours, 0x0C)
	b.wantRow("640x200", 7, 1, 0, 12, 0)
	b.Out(0, portCGAControl, 0x0E)
	b.wantRow("the same byte in the third palette", 3, 1, 12, 4, 12, 12, 3)
	b.set(0x3D0, crtcStart, 0x0F, 0xFF) // by another of its addresses
	b.wantRow("the address wraps in its bank", 12, 1, 4)
	check(t, "the start address cannot be read", b.in(portCRTC), 0)
	_, answered := b.In(0, portDAC)
	check(t, "a VGA's port is answered", answered, false)

	b.SetMode(0, Mode03h, false)
	b.set(portCRTCIndex, mc6845Rows, 127, 6, 100, 112, 2, 1)
	b.WriteBytes(0, cgaBase+99*160, []byte{0xDE, 0x14})
	check(t, "160x100 in text", b.size(), image.Pt(640, 200))
	b.wantRow("its last row", 3, 199, 1, 4)
}

func TestWhatIsNotObeyedIsListed(t *testing.T) {
	b := newBench(t, New(VGA), Mode13h)
	b.Read(graphicsBase)
	b.set(portGCIndex, gcMode, 0x41)
	b.Write(0, graphicsBase, 0)
	b.set(portSeqIndex, 8, 6)
	b.set(portCRTCIndex, crtcRetraceEnd, 0x9E)
	b.Out(0, portMisc, 0x6B)
	want := []string{"latches", "sequencer register 08h", "no IRQ", "dot clock"}
	check(t, "how many", len(b.Ignored()), len(want))
	for i, got := range b.Ignored() {
		check(t, got+" names "+want[i], strings.Contains(got, want[i]), true)
	}
}
