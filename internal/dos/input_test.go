package dos_test

import (
	"bytes"
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
)

// inputMacros has "mouse AX,BX,CX,DX", and "key", which waits for one.
const inputMacros = `%macro mouse 1-4 0,0,0; mov ax,%1; mov bx,%2; mov cx,%3; mov dx,%4; int 33h; %endmacro;` +
	`%macro key 0; xor ah,ah; int 16h; %endmacro; %macro mode 1; mov ax,%1; int 10h; %endmacro;`

func TestMouse(t *testing.T) {
	const (
		where   = "key; mouse 3; show bx,cx,dx;"
		handler = "jmp go; h: mov [cs:buffer+8],ax; add [cs:buffer],ax; mov [cs:buffer+2],bx; mov [cs:buffer+4],cx; mov [cs:buffer+6],si;" +
			"xor bp,bp; mov es,bp; retf; go: mov bp,7;"
	)
	for _, tt := range []struct{ name, source, keys, want string }{
		{"text has cells", "mouse 0; show ax,bx;" + where, "50ms:mouse@45/61,50ms:+click,99ms:a", "FFFF 0002 0001 0058 0038"},
		{"40 columns", "mode 1; mouse 0;" + where, "50ms:mouse@45/61,99ms:a", "0000 0050 0038"},
		{"mode 13h is 640 wide", "mode 13h; mouse 0;" + where, "50ms:mouse@319/199,50ms:+rightclick,99ms:a", "0002 027E 00C7"},
		{"mode 12h is 480 high", "mode 12h; mouse 0;" + where, "150ms:mouse@100/50,199ms:a", "0000 00C8 0078"},
		{"a mode set after the reset", "mouse 0; mode 12h;" + where, "150ms:mouse@100/150,199ms:a", "0000 00C8 0168"},
		{"a small range stops it", "mode 6; mouse 7,0,300,100;" + where, "50ms:mouse@200/9,99ms:a", "0000 012C 0009"},
		{"a large range is all in reach", "mode 6; mouse 8,0,0,1999;" + where, "50ms:mouse@0/199,99ms:a", "0000 0000 07C6"},
		{"quick clicks are counted", "mode 6; mouse 0; key; mouse 5; show ax,bx,cx,dx; mouse 5; show bx; mouse 6; show bx,cx; mouse 5,1; show bx",
			"50ms:+click,50ms:-click,50ms:mouse@1/2,50ms:+click,50ms:mouse@3/4,50ms:-click,50ms:mouse@5/6,99ms:a", "0000 0002 0002 0002 0000 0002 0006 0000"},
		{"mickeys", "mouse 0; key; mouse 0Bh; show cx,dx; mouse 0Bh; show cx", "50ms:mouse@170/95,99ms:a", "0014 FFF6 0000"},
		{"a program that keeps centring it", "mode 6; mouse 4,0,320,100; key; mouse 4,0,320,100;" + where,
			"50ms:mouse@10/10,99ms:a,200ms:mouse@11/9,250ms:a", "0000 0142 0063"},
		{"the handler hears what it asked for", handler + "mouse 0Ch,0,0Ah,h; key; show [buffer],[buffer+2],[buffer+4],[buffer+6],bp",
			"50ms:mouse@164/0,60ms:click,150ms:+rightclick,199ms:a", "000A 0002 0148 0008 0007"},
		{"a reset forgets it", handler + "mouse 0Ch,0,1Fh,h; mouse 0; key; show [buffer]", "50ms:click,199ms:a", "0000"},
		{"swapping it", "mouse 0Ch,0,3,1234h; mouse 14h; show cx,dx", "", "0003 1234"},
		{"a masked IRQ holds it up", "mouse 0; in al,21h; or al,10h; out 21h,al;" + where + "in al,21h; and al,0EFh; out 21h,al; mouse 3; show cx",
			"50ms:mouse@0/0,99ms:a", "0000 0140 0060 0000"},
		{"saving its state", "mouse 4,0,8,16; mouse 16h,0,0,buffer; mouse 0; mouse 17h,0,0,buffer; mouse 3; show cx,dx", "", "0008 0010"},
		{"the text cursor", "mov ax,0B800h; mov es,ax; mov word [es:162],1F41h; mouse 4,0,8,8; mouse 1; mov si,[es:162];" +
			"mouse 2; mouse 2; mouse 1; mov di,[es:162]; mouse 0Ah,0,0FF00h,2Ah; mouse 1; mov bp,[es:162]; mouse 2; show si,di,bp", "", "6041 1F41 1F2A"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			if got := outputOf(t, program(t, inputMacros+tt.source), run.Defaults(), tt.keys); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

// The cursor here is a white frame, whose hot spot is its top left corner.
func TestTheGraphicsCursor(t *testing.T) {
	const frame = "jmp go; shape: times 16 dw 0FFFFh; dw 0FFFFh; times 14 dw 0C003h; dw 0FFFFh; go:"
	for _, tt := range []struct {
		mode   byte
		size   image.Point
		pixels int // across the cursor
	}{
		{0x04, image.Pt(320, 200), 8}, {0x06, image.Pt(640, 200), 16}, {0x0D, image.Pt(320, 200), 16},
		{0x10, image.Pt(640, 350), 16}, {0x12, image.Pt(640, 480), 16}, {0x13, image.Pt(320, 200), 16},
	} {
		for _, x := range []int{102, 630} {
			source := fmt.Sprintf("mode %d; mouse 9,0,0,shape; mouse 1; mouse 4,0,%d,41; key; mouse 2; key", tt.mode, x)
			file := program(t, inputMacros+frame+source)
			lit := func(keys string) (bounds image.Rectangle) {
				picture, _ := dostest.Run(t, run.DOS(file), run.Defaults(), keys, 300*time.Millisecond).Picture()
				for i := 0; i < len(picture.Pix); i += 4 {
					if size := picture.Rect.Size(); !bytes.Equal(picture.Pix[i:i+3], []byte{0, 0, 0}) {
						at := image.Pt(i/4%size.X*tt.size.X/size.X, i/4/size.X*tt.size.Y/size.Y)
						bounds = bounds.Union(image.Rect(0, 0, 1, 1).Add(at))
					}
				}
				return bounds
			}
			want := image.Rect(0, 0, tt.pixels, 16).Add(image.Pt(x*tt.size.X/640, 41)).Intersect(image.Rectangle{Max: tt.size})
			if shown, hidden := lit(""), lit("150ms:a"); shown != want || !hidden.Empty() {
				t.Errorf("in mode %02Xh it covers %v, and hidden %v; want %v, and nothing", tt.mode, shown, hidden, want)
			}
		}
	}
}

func TestTheCursorLeavesThePlanarRegistersAndLatches(t *testing.T) {
	const source = "mode 12h; mouse 1; mov ax,0A000h; mov es,ax; mov byte [es:0],5Ah; mov dx,3CEh; mov ax,0105h; out dx,ax; mov al,[es:0];" +
		"key; mov [es:1],al; mov dx,3CEh; in ax,dx; mov si,ax; mov ax,0005h; out dx,ax; mov al,[es:1]; mov ah,0; show si,ax"
	if got := outputOf(t, program(t, inputMacros+source), run.Defaults(), "150ms:mouse@99/99,199ms:a"); got != "0105 005A" {
		t.Errorf("got %q", got)
	}
}

func TestTheStickIsTimedAsIBMSays(t *testing.T) {
	// Counter 0 counts in twos. It prints the time of each axis's pulse.
	const source = "%macro axis 1; hlt; cli; call latch0; mov si,ax; mov dx,201h; out dx,al; %%l: in al,dx; test al,%1; jnz %%l;" +
		"call latch0; sti; sub si,ax; shr si,1; show si; %endmacro; axis 1; axis 2"
	for keys, micros := range map[string][2]float64{
		"0s:stick@0/0": {574.2, 574.2}, "0s:stick@-100/100": {24.2, 1124.2}, "0s:stick@50/-50": {849.2, 299.2},
	} {
		for _, model := range fastMachines {
			var pulses [2]int
			_, err := fmt.Sscanf(outputOf(t, program(t, source), dostest.On(t, model), keys), "%x %x", &pulses[0], &pulses[1])
			for axis, n := range pulses {
				if over := float64(n)/1.193182 - micros[axis]; err != nil || over < 0 || over > 12 {
					t.Errorf("%s on the %s: axis %d is out by %.1f µs (%v)", keys, model, axis, over, err)
				}
			}
		}
	}
}

func TestGamePort(t *testing.T) {
	const (
		port = "mov dx,201h; mov ah,0; in al,dx; show ax; out dx,al; in al,dx; show ax; int 11h; and ax,1000h; show ax"
		bios = "mov ah,84h; xor dx,dx; int 15h; outcome; mov ah,0; show ax; mov ah,84h; inc dx; int 15h; show ax,bx,cx,dx"
	)
	for _, tt := range []struct{ model, source, keys, want string }{
		{"486", port, "", "00FF 00FF 0000"},
		{"486", port, "0s:+padb", "00DC 00DF 1000"},
		{"486", port, "9s:pada", "00FC 00FF 1000"}, // it is there from the start
		{"486", bios, "", "ok 00F0 0000 0000 0000 0000"},
		// 574.2 and 1124.2 µs are 685 and 1341 timer clocks.
		{"486", bios, "0s:stick@0/100,0s:+pada", "ok 00E0 0055 00A7 0000 0000"},
		{"xt", "mov ax,8400h; xor dx,dx; int 15h; outcome", "0s:pada", "8600"},
	} {
		if got := outputOf(t, program(t, tt.source), dostest.On(t, tt.model), tt.keys); got != tt.want {
			t.Errorf("%s with %q: got %q, want %q", tt.source, tt.keys, got, tt.want)
		}
	}
}

func TestAMachineMayLackTheMouseAndTheGamePort(t *testing.T) {
	settings := run.Defaults()
	settings.Model.Devices = "8259 8259-2 timer keyboard port-b video"
	m := dostest.Run(t, run.DOS(program(t, inputMacros+"mouse 0; show ax; mov dx,201h; in al,dx; show ax")), settings, "0s:+pada", patience)
	if got := printed(t, m) + strings.Join(m.Board().Ignored(), ", "); got != "0000 00FF INT 33h function 00h, port 201h" {
		t.Errorf("got %q", got)
	}
}
