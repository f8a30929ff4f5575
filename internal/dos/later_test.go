package dos_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
)

func TestCallProbes(t *testing.T) { dostest.Probes(t, "testdata/calls", 2) }

func TestLaterFunctions(t *testing.T) {
	const (
		full = "%macro full 2; text si,%1; mov di,buffer; dos 6000h; outcome; dump buffer,%2; %endmacro;"
		info = "%macro info 1; mov bx,-1; mov dx,bx; mov cx,99; mov di,buffer; dos %1; %endmacro;"
		open = "%macro open 3; text si,%1; mov bx,%2; mov dx,%3; dos 6C00h; %endmacro;"
	)
	for _, tt := range []struct{ name, source, want string }{
		{"the drive", "mov dl,3; dos 1C00h; mov bl,[bx]; push cs; pop ds; mov bh,0; show ax,cx,dx,bx; mov dl,9; dos 1C00h; show ax", "1C08 0200 2000 00F8 1CFF"},
		{"temporary files differ", "path 5A00h,{'sub',0,'.........'}; outcome; path 5A00h,{'sub/',0,'........'}; mov si,dx; dump si,13; path 5A00h,'no'; outcome",
			"ok sub/00000001\x000003"},
		{"full names", full + "path 3B00h,'sub'; full 'a:longername.text',20; full '..\\*.c',14; full 'nul',7; full '\\',4; full '..\\..',0; full 'q:a',0",
			"ok A:\\SUB\\LONGERNA.TEX\x00ok C:\\????????.C\x00ok C:/NUL\x00ok C:\\\x000003 0003"},
		{"the country", info + "info 6501h; show cx,[buffer+3],[buffer+5],[buffer+9]; mov al,81h; call far [buffer+25]; mov ah,0; show ax", "0029 0001 01B5 0024 009A"},
		{"its tables", info + "info 6502h; les di,[buffer+1]; show cx,[es:di],[es:di+2]; push cs; pop es; info 6506h; les di,[buffer+1]; show [es:di],[es:di+2+'a']",
			"0005 0080 9A80 0100 4241"},
		{"another country", "mov bx,850; mov dx,-1; mov cx,9; dos 6501h; outcome; mov cx,4; dos 6501h; outcome; dos 6601h; show bx", "0002 0001 01B5"},
		{"capitals", "text dx,'a',84h,'1'; dos 6522h; mov si,dx; dump si,3; mov dx,'y'; dos 6523h; show ax; dos 6520h; show dx; mov dl,'?'; dos 6523h; show ax", "A\x8E10001 0059 0002"},
		{"more handles need memory", "mov bx,99; dos 6700h; outcome; mov bx,9; dos 6700h; outcome", "0008 ok"},
		{"and are real", "shrink; mov bx,30; dos 6700h; mov bx,35; dos 6700h; xor si,si; l: inc si; path 3D00h,'level1.dat'; jnc l; show ax,si", "0004 001F"},
		{"extended open", open + "open 'level1.dat',0,1; mov bx,ax; show cx; io 4000h,1,0; outcome; open 'no\\a',2,11h; outcome; open 'a',2,3; outcome; open 'nul',1,1; show cx",
			"0001 0005 0003 0001 0001"},
		{"a child's PSP", "mov dx,5000h; mov si,6000h; dos 5500h; dos 6200h; mov es,bx; show bx,[es:2],[es:16h]; mov bx,cs; dos 5000h", "5000 6000 0800"},
		{"which ends where its parent says", "mov dx,5000h; mov si,6000h; dos 5500h; mov es,dx; mov word [es:0Ah],back; mov [es:0Ch],cs; dos 4C07h;" +
			"back: dos 4D00h; show ax; dos 6200h; show bx", "0007 0800"},
		{"an error's class", "path 3D00h,'none'; mov cx,0; dos 5900h; show ax,bx,cx", "0002 0803 0200"},
		{"what needs SHARE or a network", "dos 5C00h; outcome; dos 5D06h; outcome; dos 5E00h; outcome; dos 5F02h; outcome; dos 3200h; show ax", "0001 0001 0001 0001 32FF"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			if got := inFolder(t, tt.source, map[string][]byte{}); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestANSI(t *testing.T) {
	for _, tt := range []struct {
		text, want string // ~ is Escape; the screen's first cells follow, each with its attribute
		row        uint32
		passedOver string
	}{
		{"~[1;31mR~[0mx", "R0C x07  07", 0, ""},
		{"~[44;33;5mR~[K", "R96  96  96", 0, ""},
		{"abc~[42m~[2Jx", "x27  27  27", 0, ""},
		{"~[3;2Ha~[s~[99A~[ub~[9Dc", "c07 a07 b07", 2, ""},
		{"~[99;1fa~[Cb", "a07  07 b07", 24, ""},
		{"~x", "\x1b07 x07  07", 0, ""},
		{`a~[0;59;"dir";13pb~[6n~[39m`, "a07 b07  07", 0, `ANSI sequence ESC[0;59;"dir";, ANSI sequence ESC[6n, ANSI sequence ESC[39m`},
	} {
		text := strings.ReplaceAll(tt.text, "~", "\x1b")
		source := "text dx," + strings.ReplaceAll(strings.Trim(fmt.Sprintf("%d", []byte(text+"$")), "[]"), " ", ",") + "; dos 0900h"
		m := dostest.Run(t, run.DOS(program(t, source)), run.Defaults(), "", patience)
		var cells []string
		for column := range uint32(3) {
			at := 0xB8000 + 160*tt.row + 2*column
			cells = append(cells, fmt.Sprintf("%c%02X", m.Board().VGA.Read(at), m.Board().VGA.Read(at+1)))
		}
		if got, listed := strings.Join(cells, " "), strings.Join(m.Board().Ignored(), ", "); got != tt.want || listed != tt.passedOver || printed(t, m) != text {
			t.Errorf("%s: the screen has %q, and %q is passed over; want %q and %q", tt.text, got, listed, tt.want, tt.passedOver)
		}
	}
}

func TestWhatIsAbsentIsNamed(t *testing.T) {
	for source, want := range map[string]string{
		"jmp 0F600h:0":                            "ROM BASIC at F600:0000",
		"call 0F600h:4C79h":                       "ROM BASIC at F600:4C79",
		"int 18h":                                 "ROM BASIC by INT 18h",
		"mov bx,4; io 4000h,1,0":                  "output to a printer",
		"dos 0500h":                               "INT 21h function 05h",
		"path 3900h,'d'; text di,'e'; dos 5600h":  "renaming a directory",
		"xor dx,dx; mov ax,0201h; int 13h":        "INT 13h function 02h",
		"mov dx,100h; l: in al,dx; inc dl; jnz l": "port 11Fh and others",
		"int 2Eh":                                 "INT 2Eh",
		"mov ax,2Fh; int 33h":                     "INT 33h function 2Fh",
		"mov ax,8400h; mov dx,2; int 15h":         "INT 15h function 84h",
	} {
		m := dostest.Run(t, run.DOS(program(t, source)), run.Defaults(), "", patience)
		if got := fmt.Sprint(m.Err(), m.Board().Ignored()); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %q", source, got, want)
		}
	}
}

// The answers are MS-DOS 5's, by its programmer's reference.
func TestDirectoriesDevicesAndAttributes(t *testing.T) {
	const (
		list   = "%macro list 2; mov cx,%2; path 4E00h,%1; %%more: jc %%end; dump 80h+1Eh,2; dos 4F00h; jmp %%more; %%end: show ax; %endmacro;"
		create = "%macro create 2; mov cx,%2; path 3C00h,%1; mov bx,ax; %endmacro;"
		input  = "create 'in',0; text dx,'ab',13,10,'c',13,10; mov cx,7; dos 4000h; xor cx,cx; xor dx,dx; dos 4200h; dos 4600h;"
	)
	for _, tt := range []struct{ name, source, want string }{
		{"a directory starts with its dots", "path 3900h,'d'; create 'd\\$a',0; list 'd\\*.*',10h; list 'd\\*.*',0; list 'd\\*.c',10h", ".\x00..$A0012 $A0012 0012"},
		{"the root has none", "list '??',10h", "0012"},
		{"hidden and system files", "create 'h1',2; create 's1',4; create 'p1',0; list '?1',0; list '?1',2; list '?1',6", "P10012 H1P10012 H1P1S10012"},
		{"made read-only", "create 'r',1; io 4000h,1,0; outcome; dos 3E00h; path 4300h,'r'; show cx; path 3D01h,'r'; outcome", "ok 0021 0005"},
		{"a file is no directory", "create 'f',10h; outcome; mov cx,10h; path 4301h,'level1.dat'; outcome", "0005 0005"},
		{"NUL tests for a directory", "path 3D00h,'sub\\nul'; outcome; path 3D00h,'no\\nul'; outcome; path 3D00h,'q:nul'; outcome; path 3D01h,'/dev/con'; outcome", "ok 0003 0003 ok"},
		{"and is found", "list 'sub\\nul',0; mov al,[80h+15h]; show ax; list 'no\\nul',0", "NU0012 0040 0003"},
		{"whether a file was written", "create 'w',0; dos 4400h; show dx; io 4000h,1,0; dos 4400h; show dx", "0042 0002"},
		{"which drives exist", "mov bx,4; dos 4408h; outcome; dos 4409h; outcome; dec bx; dos 440Eh; outcome", "000F 000F ok"},
		{"break checking is swapped", "mov dx,1; dos 3302h; show dx; dos 3300h; show dx", "0000 0001"},
		{"other countries", "mov dx,buffer; dos 3831h; outcome; mov bx,1; dos 38FFh; outcome", "0002 ok"},
		{"keys from a file", input + "dos 0B00h; show ax; dos 0800h; show ax; mov dx,buffer; mov byte [buffer],9; dos 0A00h; dos 0A00h; show [buffer+1]; dos 0700h; dos 0B00h; show ax",
			"0BFF 0861 b\rc\r6301 0B00"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			if got := inFolder(t, list+create+tt.source, map[string][]byte{}); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestARawReadWaitsForAllItsKeys(t *testing.T) {
	source := "xor bx,bx; mov dx,20h; dos 4401h; io 3F00h,3,buffer; show ax; dump buffer,3"
	m := dostest.Run(t, run.DOS(program(t, source)), run.Defaults(), "0.1s:a,0.3s:enter,0.5s:b", patience)
	if got, want := printed(t, m), "0003 a\rb"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheBIOSUnderDOS(t *testing.T) {
	const call = "%macro rom 1; pushf; call 0F000h:%1; %endmacro;"
	const reply = "%macro ask 1; mov al,%1; out 64h,al; %%w: in al,64h; test al,1; jz %%w; in al,60h; mov ah,0; show ax; %endmacro; cli;"
	checkPrograms(t, "386", []struct{ name, source, keys, want string }{
		{"IBM's entry points", call + "rom 0F841h; show ax; mov ah,0Fh; rom 0F065h; show ax; mov ah,0; rom 0E82Eh; show ax; rom 0FF53h", "0.1s:a", "0280 5003 1E61"},
		{"a hook that jumps to them", "mov dx,tick; dos 2508h; mov dx,key; dos 2509h; mov ah,0; int 16h; show ax; mov ah,0; int 1Ah; show dx; dos 4C00h;" +
			"tick: jmp 0F000h:0FEA5h; key: jmp 0F000h:0E987h", "0.3s:a", "1E61 0005"},
		{"a drive with no disk", "xor ax,ax; xor dx,dx; int 13h; outcome; mov ah,8; int 13h; show bx,cx; xor dx,dx; mov ax,0201h; int 13h; outcome", "", "ok 0004 4F12 8000"},
		{"the 8042's own ports", reply + "ask 0D0h; ask 0C0h", "", "00CD 00B0"},
	})
}
