package dos_test

import (
	"testing"
	"time"

	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
)

// The expected text follows from the data sheets and the BIOS and DOS interfaces.
func TestClockAndKeyboardProbes(t *testing.T) {
	dostest.Probes(t, "testdata/clocks", 12, "286", "386", "486", "pentium")
}

func checkPrograms(t *testing.T, model string, cases []struct{ name, source, keys, want string }) {
	t.Helper()
	for _, tt := range cases {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			if got := outputOf(t, program(t, tt.source), dostest.On(t, model), tt.keys); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

const (
	cmos     = "jmp go; cmos: out 70h,al; in al,71h; xor ah,ah; ret; go:;"
	biosArea = "mov ax,40h; mov es,ax;"
	ticks9   = "mov bx,[es:6Ch]; add bx,9; w: cmp bx,[es:6Ch]; jne w;"
)

func TestBatteryClock(t *testing.T) {
	checkPrograms(t, "386", []struct{ name, source, keys, want string }{
		{"registers as a BIOS leaves them", cmos + "mov al,0Ah; call cmos; show ax; mov al,0Bh; call cmos; show ax; mov al,8Dh; call cmos; show ax", "", "0026 0002 0080"},
		{"the set-up's checksum", cmos + "xor bx,bx; mov cl,10h; l: mov al,cl; call cmos; add bx,ax; inc cx; cmp cl,2Eh; jb l;" +
			"mov al,2Eh; call cmos; sub bh,al; mov al,2Fh; call cmos; sub bl,al; show bx; mov al,16h; call cmos; show ax", "", "0000 0002"},
		{"memory keeps a byte", cmos + "mov ax,5A38h; out 70h,ax; mov al,38h; call cmos; show ax", "", "005A"},
		{"the date is the machine's", "mov ah,4; int 1Ah; show cx,dx", "", "1992 0101"},
		{"a handler that does not read C gets one interrupt", biosArea + "vector 70h,h; mov ax,420Bh; out 70h,ax; mov al,0FEh; out 0A1h,al;" + ticks9 +
			"show [n]; exit; h: inc word [cs:n]; push ax; mov al,20h; out 0A0h,al; out 20h,al; pop ax; iret; n: dw 0", "", "0001"},
		{"the first 8259 can hold IRQ 8 back", biosArea + "mov al,0FCh; out 21h,al; vector 70h,h; mov ax,420Bh; out 70h,ax; mov al,0FEh; out 0A1h,al;" + ticks9 +
			"show [n]; exit; h: inc word [cs:n]; iret; n: dw 0", "", "0000"},
		{"a second alarm is refused", "xor cx,cx; mov dx,3000h; mov ah,6; int 1Ah; outcome; mov ax,600h; int 1Ah; outcome", "", "ok 0600"},
		{"an event wait blocks another until it is cancelled", "mov bx,buffer; mov cx,100; mov ax,8300h; int 15h; outcome; mov ax,8600h; int 15h; outcome;" +
			"mov ax,8301h; int 15h; xor cx,cx; mov dx,5; mov ax,8600h; int 15h; outcome", "", "ok 8600 ok"},
		// At a quarter of the rate, a quarter of a second lasts a second: 18 ticks.
		{"the wait follows the periodic rate", biosArea + "mov ax,280Ah; out 70h,ax; mov cx,3; mov dx,0D090h; mov ah,86h; int 15h; show [es:6Ch]", "", "0012"},
		{"writing CLOCK$ sets both clocks", "path 3D02h,'CLOCK$'; xchg bx,ax; io 4000h,6,r; dos 2A00h; show cx,dx; mov ah,2; int 1Ah; show cx,dx; exit;" +
			"r: dw 5279; db 45,13,0,30", "", "07CA 060F 1345 3000"},
		{"there is no extended memory", "mov ah,88h; stc; int 15h; outcome; show ax", "", "ok 0000"},
		{"the configuration is an AT's", "mov ah,0C0h; int 15h; outcome; show [es:bx],[es:bx+2]", "", "ok 0008 01FC"},
	})
	checkPrograms(t, "xt", []struct{ name, source, keys, want string }{
		{"an XT has none of it", cmos + "mov al,0Dh; call cmos; show ax; mov ax,8300h; int 15h; outcome; mov ax,200h; int 1Ah; outcome", "", "00FF 8600 0200"},
	})
}

func TestKeyboard(t *testing.T) {
	const (
		twice  = "mov ah,10h; int 16h; show ax; mov ah,0; int 16h; show ax"
		ask    = "mov al,0BAh; out 21h,al; jmp go; ask: out 60h,al; get: in al,64h; test al,1; jz get; in al,60h; xor ah,ah; show ax; ret; go:;"
		count  = "; exit; n: dw 0; old: dd 0"
		hook16 = "dos 3516h; mov [old],bx; mov [old+2],es; vector 16h,h;"
	)
	checkPrograms(t, "286", []struct{ name, source, keys, want string }{
		{"a grey key is told apart only by the new call", twice, "100ms:up,200ms:up", "48E0 4800"},
		{"the keypad's Enter", twice, "100ms:kpenter,200ms:kpenter", "E00D 1C0D"},
		{"the old call passes over F11", twice, "100ms:f11,200ms:f11,300ms:a", "8500 1E61"},
		{"and over Alt+Enter", twice, "50ms:+alt,100ms:enter,200ms:enter,300ms:x", "1C00 2D00"},
		{"Alt with a grey key, and Ctrl+6", twice, "50ms:+alt,100ms:left,200ms:-alt,250ms:+ctrl,300ms:1,400ms:6", "9B00 071E"},
		{"Alt and digits type a character", twice, "50ms:+alt,100ms:kp2,200ms:kp2,300ms:kp4,400ms:-alt,500ms:q", "00E0 1071"},
		{"left and right are told apart", "mov ah,0; int 16h; mov ah,12h; int 16h; show ax", "50ms:+ctrl,60ms:+rightctrl,70ms:-ctrl,80ms:+alt,100ms:x", "060C"},
		{"a moved ring is used", biosArea + "cli; mov ax,100h; mov [es:80h],ax; mov [es:1Ah],ax; mov [es:1Ch],ax; mov word [es:82h],104h; sti;" +
			"mov ah,0; int 16h; mov ah,0; int 16h; show [es:102h],[es:1Ah]", "100ms:a,200ms:b", "3062 0100"},
		{"INT 15h can change or swallow a key", "vector 15h,h; mov ah,0; int 16h; show ax; exit;" +
			"h: cmp al,1Eh; je eat; inc al; stc; eat: retf 2", "100ms:a,200ms:s", "2064"},
		{"echo, identity and an unknown command", ask + "mov al,0EEh; call ask; mov al,0F2h; call ask; call get; call get; mov al,55h; call ask", "", "00EE 00FA 00AB 0041 00FE"},
		{"a reset passes", ask + "mov al,0FFh; call ask; call get", "", "00FA 00AA"},
		{"keys wait while the 8042 has the keyboard off", biosArea + "mov al,0ADh; out 64h,al;" + ticks9 + "show [es:1Ch]; mov al,0AEh; out 64h,al; mov ah,0; int 16h; show ax", "100ms:a", "001E 1E61"},
		{"Pause holds the program, and eats the next key", biosArea + "hlt; l: mov bx,[es:6Ch]; hlt; mov ax,[es:6Ch]; sub ax,bx; cmp ax,5; jb l; show ax; mov ah,0; int 16h; show ax",
			"100ms:pause,1100ms:a,1300ms:b", "0013 3062"},
		{"Ctrl+Break calls INT 1Bh, and leaves a zero", "vector 1Bh,h; mov ah,0; int 16h; show ax,[n]; exit; h: inc word [cs:n]; iret" + count, "50ms:+ctrl,100ms:pause", "0000 0001"},
		{"DOS takes it for Ctrl+C", "vector 23h,h; dos 800h; show ax,[n]; exit; h: inc word [cs:n]; iret" + count, "50ms:+ctrl,100ms:pause,200ms:-ctrl,300ms:a", "^C\r\n0861 0001"},
		{"asking for a key's state finds Ctrl+C", "vector 23h,h; l: dos 0B00h; cmp word [n],0; je l; show ax; exit; h: inc word [cs:n]; iret" + count, "50ms:+ctrl,100ms:c", "^C\r\n0B00"},
		{"a RETF with carry from INT 23h ends the program", "vector 23h,h; dos 800h; show ax; exit; h: stc; retf", "50ms:+ctrl,100ms:c", "^C\r\n"},
		{"DOS reads through INT 16h", hook16 + "dos 0B00h; show ax; dos 700h; show ax; exit; h: mov ax,2C7Ah; or sp,sp; retf 2" + count, "", "0BFF 077A"},
		{"and flushes through it", hook16 + biosArea + ticks9 + "dos 0C08h; show ax,[n]; exit; h: cmp ah,1; adc word [cs:n],0; jmp far [cs:old]" + count,
			"100ms:a,200ms:b,900ms:c", "0863 0003"},
		{"the busy flag falls after the wait", "dos 3400h; dos 800h; mov al,[es:bx]; show ax", "100ms:a", "0800"},
	})
}

func TestWaitsOnTheBatteryClockAndKeyboardAreSkipped(t *testing.T) {
	for name, loop := range map[string]string{
		"the update bit":  "mov al,0Ah; out 70h,al; in al,71h; mov al,0; out 70h,al; in al,71h",
		"the flags":       "mov al,0Ch; out 70h,al; in al,71h",
		"INT 1Ah":         "mov ah,2; int 1Ah",
		"an event":        "mov bx,buffer; mov byte [bx],0; mov cx,1; mov ax,8300h; int 15h; w: test byte [bx],80h; jz w",
		"DOS's key state": "dos 0B00h",
		"a hooked idle":   "vector 28h,h; dos 800h; h: iret",
	} {
		b := dostest.Run(t, run.DOS(program(t, "l:;"+loop+"; jmp l")), dostest.On(t, "pentium"), "", 1500*time.Millisecond).Board()
		if ran := b.CPU.Instructions - b.Skipped(); ran*10 > b.CPU.Instructions {
			t.Errorf("waiting on %s ran %d of %d instructions", name, ran, b.CPU.Instructions)
		}
	}
}
