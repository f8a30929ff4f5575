package dos_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/dostest"
)

type service struct{ name, source, keys, want string }

func checkServices(t *testing.T, tests []service) {
	t.Helper()
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			file := program(t, tt.source)
			for _, model := range []string{"xt", "486"} {
				if got := outputOf(t, file, dostest.On(t, model), tt.keys); got != tt.want {
					t.Errorf("on the %s: got %q, want %q", model, got, tt.want)
				}
			}
		})
	}
}

func TestConsole(t *testing.T) {
	const abc, pause = "100ms:a,200ms:b,300ms:c", "times 9 hlt; times 9 hlt;"
	checkServices(t, []service{
		{"bytes pass unchanged", "text dx,0,9,10,13,26,255,'$'; dos 0900h; mov dl,200; dos 0600h; mov al,'!'; int 29h", "", "\x00\t\n\r\x1a\xff\xc8!"},
		{"standard error is the console too", "text si,'oops'; mov bx,2; io 4000h,4,si; show ax", "", "oops0004"},
		{"only 01 echoes", "dos 0100h; show ax; dos 0700h; show ax; dos 0800h; show ax", abc, "a0161 0762 0863"},
		{"a cursor key is two characters", "dos 0800h; show ax; dos 0800h; show ax", "100ms:left", "0800 084B"},
		{"status and polling", "dos 0B00h; show ax; mov dl,255; dos 0600h; jnz finish; l: dos 0B00h; or al,al; jz l; show ax;" +
			"dos 0600h; jz finish; show ax", abc, "0B00 0BFF 0661"},
		{"a flush drops what was typed ahead", pause + "dos 0C08h; xor ah,ah; show ax", abc + ",2s:z", "007A"},
		{"a line, with a correction and one key too many", "mov dx,buffer; mov byte [buffer],3; dos 0A00h; dump buffer,5",
			"100ms:a,200ms:x,300ms:backspace,400ms:b,500ms:c,600ms:enter", "ax\b \bb\r\x03\x02ab\r"},
		{"handle 0 gives a line in parts", "xor bx,bx; io 3F00h,2,buffer; show ax; io 3F00h,9,buffer+2; show ax; dump buffer,5",
			abc + ",400ms:enter", "abc\r\n0002 0003 abc\r\n"},
		{"handle 0 in raw mode", "xor bx,bx; mov dx,20h; dos 4401h; io 3F00h,1,buffer; dump buffer,1", abc, "a"},
		{"Ctrl+C ends the program", "dos 0100h; show ax", "100ms:+ctrl,200ms:c", "^C\r\n"},
		{"unless it is hooked", "vector 23h,h; dos 0800h; show ax; exit; h: iret", "100ms:+ctrl,200ms:c,300ms:-ctrl,400ms:a", "^C\r\n0861"},
		{"a tab reaches the screen as spaces", "text dx,'a',9,'b$'; dos 0900h; mov ax,0B800h; mov es,ax; show [es:0],[es:2],[es:16]", "", "a\tb0761 0720 0762"},
		{"printing keeps the registers", "mov bx,1234h; mov cx,bx; mov si,bx; mov dl,'x'; dos 0200h; show bx,cx,si", "", "x1234 1234 1234"},
	})
}

func TestSystem(t *testing.T) {
	checkServices(t, []service{
		{"registers at entry", "show ax,bx,cx,si,di,sp,[0FFFEh]; mov ax,cs; sub ax,dx; show ax", "", "0000 0000 00FF 0100 FFFE FFFC 0000 0000"},
		{"the PSP", "show [0],[2],[50h],[80h]; dos 6200h; mov ax,cs; sub ax,bx; show ax", "", "20CD A000 21CD 0D00 0000"},
		{"the environment ends with the program's path", "mov ds,[2Ch]; xor si,si; l: inc si; cmp word [si-1],0; jne l; show [si+1]; add si,3; dump si,11",
			"", `0001 C:\TEST.COM`},
		{"version", "dos 3000h; show ax", "", "0005"},
		{"vectors", "vector 60h,1234h; dos 3560h; show bx; xor ax,ax; mov ds,ax; show [180h]", "", "1234 1234"},
		{"INT 21h can be chained", "dos 3521h; mov [o],bx; mov [o+2],es; vector 21h,h; mov dl,'a'; dos 0200h; exit;" +
			"h: inc dx; jmp far [cs:o]; o: dd 0", "", "b"},
		{"an unknown function is passed over", "dos 6F55h; show ax", "", "6F00"},

		// 1 January 1992 was a Wednesday, and 1992 a leap year.
		{"the date", "dos 2A00h; show ax,cx,dx", "", "2A03 07C8 0101"},
		{"dates that do not exist", "mov cx,1993; mov dx,021Dh; dos 2B00h; show ax; dec cx; dos 2B00h; show ax; mov cx,1979; dos 2B00h; show ax", "", "2BFF 2B00 2BFF"},
		{"a time read back is early", "hlt; xor cx,cx; mov dx,0100h; dos 2D00h; dos 2C00h; show cx,dx; mov ch,24; dos 2D00h; show ax", "", "0000 0062 2DFF"},
		{"midnight turns the date", "mov cx,173Bh; mov dx,3B63h; dos 2D00h; hlt; hlt; dos 2A00h; show dx", "", "0102"},
		{"but not if the program took the flag", "mov cx,173Bh; mov dx,3B63h; dos 2D00h; hlt; hlt; xor ah,ah; int 1Ah; dos 2A00h; show dx", "", "0101"},
	})
}

// The program's PSP is at 0800, so once it has shrunk the next control block is at 1800.
func TestMemory(t *testing.T) {
	const take = "mov bx,100h; dos 4800h;"
	checkServices(t, []service{
		{"a .COM program has it all", "mov bx,1; dos 4800h; outcome; show bx", "", "0008 0000"},
		{"what is left after shrinking", "shrink; outcome; mov bx,-1; dos 4800h; show bx", "", "ok 87FF"},
		{"a block's header", "shrink;" + take + "show ax; dec ax; mov es,ax; mov al,[es:0]; cbw; show ax,[es:1],[es:3]", "", "1801 004D 0800 0100"},
		{"freed neighbours join", "shrink;" + take + "mov si,ax;" + take + "mov di,ax;" + take +
			"mov es,si; dos 4900h; mov es,di; dos 4900h; mov bx,201h; dos 4800h; show ax", "", "1801"},
		{"growth stops at the next block", "shrink;" + take + "mov es,ax;" + take + "mov bx,200h; dos 4A00h; outcome; show bx", "", "0008 0100"},
		{"last fit", "shrink; mov bx,2; dos 5801h;" + take + "show ax", "", "9F00"},
		{"freeing what is no block", "mov ax,5000h; mov es,ax; dos 4900h; outcome", "", "0009"},
		{"a broken chain", "shrink; mov ax,1800h; mov es,ax; mov byte [es:0],0;" + take + "outcome", "", "0007"},
		{"the chain can be walked to the top", "shrink; dos 5200h; mov ax,[es:bx-2]; l: mov es,ax; add ax,[es:3]; inc ax; cmp byte [es:0],'M'; je l; show ax", "", "A000"},
	})
}

func TestExits(t *testing.T) {
	for source, want := range map[string]byte{
		"mov ax,4C2Ah; int 21h": 42, "int 20h": 0, "ret": 0, "xor ah,ah; int 21h": 0,
		"mov dx,20h; mov ax,3107h; int 21h": 7, "mov dx,200h; int 27h": 0, "int 19h": 0, "jmp 0FFFFh:0": 0,
	} {
		m := dostest.Run(t, run.DOS(dostest.File(t, "a.com", dostest.Assemble(t, source))), run.Defaults(), "", patience)
		if s := m.Status().DOS; !s.Exited || s.ExitCode != want || m.Err() != nil {
			t.Errorf("%s: got %+v and error %v, want exit code %d", source, s, m.Err(), want)
		}
	}
}

func TestArguments(t *testing.T) {
	file := program(t, "dump 80h,19; dump 5Ch,12; dump 6Ch,12")
	if err := file.SetArgs([]string{"b:high*.dat", "é", "/x"}); err != nil {
		t.Fatal(err)
	}
	got := printed(t, dostest.Run(t, run.DOS(file), run.Defaults(), "", patience))
	if want := "\x11 b:high*.dat \x82 /x\r" + "\x02HIGH????DAT" + "\x00\x82          "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, bad := range []string{strings.Repeat("x", 126), "€"} {
		if err := file.SetArgs([]string{bad}); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

// exe is an .EXE whose stack and message lie in other segments, which only relocation finds.
const exe = "db 'MZ'; dw end % 512, (end+511)/512, 1, 2, 10h, 20h, 5, 100h, 0, 0, 1, 1Ch, 0, 1, 1;" +
	"times 16 db 0; mov ax,4; mov ds,ax; xor dx,dx; mov ah,9; int 21h;" +
	"mov ax,ss; mov bx,es; sub ax,bx; add ax,[es:2]; sub ax,bx; mov ah,4Ch; int 21h;" +
	"times 96-($-$$) db 0; db 'exe$'; end equ $-$$"

func TestEXE(t *testing.T) {
	for _, name := range []string{"a.exe", "A.COM", "a"} {
		m := dostest.Run(t, run.DOS(dostest.File(t, name, dostest.Assemble(t, exe))), run.Defaults(), "", patience)
		// SS is 10h + 5 past the PSP, and it is given 10h + 5 + 20h paragraphs.
		if got, code := printed(t, m), m.Status().DOS.ExitCode; got != "exe" || code != 0x15+0x35 {
			t.Errorf("%s: printed %q, exit code %#x", name, got, code)
		}
	}
}

func TestOutputIsPassedOnButNotAllKept(t *testing.T) {
	testkit.OnlyLong(t)
	const lots = 17 * 0xF000
	m, err := run.New(run.Defaults(), run.DOS(program(t, "mov ax,5000h; mov ds,ax; mov es,ax; xor di,di; mov cx,-1; mov al,13; rep stosb; mov bp,17; mov bx,1; l: io 4000h,0F000h,0; dec bp; jnz l;"+
		"io 4000h,0F000h,0")))
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	var all bytes.Buffer
	m.SetOutput(&all)
	m.RunUntil(time.Minute)
	if kept := len(printed(t, m)); kept != dos.KeptOutput || all.Len() != lots+0xF000 {
		t.Errorf("kept %d bytes of %d", kept, all.Len())
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for source, want := range map[string]string{
		"nop; cpuid":            "Pentium instruction 0F A2 at 0800:0101 is too new for the 486: use --machine pentium",
		"cmove ax,bx":           "0F 44 at 0800:0100 is not supported: it needs a later CPU than the Pentium",
		"mov al,1; lmsw ax":     "a switch to protected mode at 0800:0102 is not supported: retro runs real-mode programs only",
		"mov al,[dword 12345h]": "offset 12345h at 0800:0100 is not supported: a real-mode segment ends at FFFFh",
		"db 0FFh,0FFh":          "FF /7 at 0800:0100 is not supported: the program has probably crashed",
		"int 67h":               "probably crashed", // its vector is null, as under DOS with no EMS driver
		"xor cx,cx; div cx":     "divide overflow at 0800:0102",
	} {
		m := dostest.Run(t, run.DOS(dostest.File(t, "a.com", dostest.Assemble(t, source+";ret"))), run.Defaults(), "", patience)
		if m.Err() == nil || !strings.Contains(m.Err().Error(), want) {
			t.Errorf("%s: got %v, want %q", source, m.Err(), want)
		}
	}
}
