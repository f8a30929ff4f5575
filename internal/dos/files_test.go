package dos_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
)

// inFolder runs a program beside a few files.
func inFolder(t *testing.T, source string, more map[string][]byte) string {
	t.Helper()
	file := program(t, source)
	dir := t.TempDir()
	file.Folder = os.DirFS(dir)
	more["Level1.dat"], more["level2.DAT"], more["sub/deep.txt"] = []byte("0123456789"), nil, []byte("deep")
	for name, data := range more {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return outputOf(t, file, run.Defaults(), "")
}

func TestFiles(t *testing.T) {
	const (
		open   = "path 3D02h,'LEVEL1.dat'; mov bx,ax;"
		create = "xor cx,cx; path 3C00h,'new'; mov bx,ax;"
		size   = "io 4202h,0,0; show ax;"
		fcb    = "mov di,5Ch; dos 2900h; mov dx,5Ch;" // from the name at SI
	)
	for _, tt := range []struct{ name, source, want string }{
		{"reading", open + "show bx; io 3F00h,4,buffer; io 3F00h,99,buffer+4; show ax; io 3F00h,1,buffer; show ax; dump buffer,10", "0005 0006 0000 0123456789"},
		{"seeking", open + "io 4202h,-1,-3; show dx,ax; io 4201h,0,1; io 3F00h,9,buffer; dump buffer,ax", "0000 0007 89"},
		{"writing past the end leaves zeros", open + "io 4200h,0,11; io 4000h,2,0;" + size + "io 4200h,0,9; io 3F00h,4,buffer; dump buffer,4", "000D 9\x00\xcd"},
		{"writing nothing cuts the file", open + "io 4200h,0,3; io 4000h,0,0;" + size, "0003"},
		{"a new file can be read again", create + "io 4000h,7,0; dos 3E00h; path 3D00h,'c:\\NEW'; mov bx,ax;" + size, "0007"},
		{"a full disk takes what it can", create + "io 4200h,1FFh,0FFFEh; io 4000h,9,0; show ax; xor dl,dl; dos 3600h; show bx", "0002 0000"},
		{"errors", "path 3D00h,'none'; outcome; path 3D00h,'no\\file'; outcome; path 3D00h,'sub'; outcome; path 3D03h,'level1.dat'; outcome;" +
			"mov bx,9; dos 3E00h; outcome; dos 5900h; show ax; path 5B00h,'level1.dat'; outcome", "0002 0003 0005 000C 0006 0006 0050"},
		{"a file opened to read", "path 3D00h,'level1.dat'; mov bx,ax; io 4000h,1,0; outcome", "0005"},
		{"a read-only file", "mov cx,1; path 4301h,'level1.dat'; path 3D01h,'level1.dat'; outcome; path 4100h,'level1.dat'; outcome", "0005 0005"},
		{"fifteen files at once", "xor si,si; l: inc si; path 3D00h,'level1.dat'; jnc l; show ax,si", "0004 0010"},
		{"deleting and renaming", "path 4100h,'level2.dat'; outcome; text di,'level2.dat'; path 5600h,'level1.dat'; outcome;" +
			"path 3D00h,'level1.dat'; outcome; path 3D00h,'level2.dat'; mov bx,ax;" + size, "ok ok 0002 000A"},
		{"duplicates share a position", open + "dos 4500h; push ax; io 3F00h,4,buffer; dos 3E00h; pop bx; io 4201h,0,0; show ax", "0004"},
		{"output can be redirected", "mov bx,1; dos 4500h; push ax;" + create + "mov cx,1; dos 4600h; show 0; mov si,bx; pop bx; dos 4600h; mov bx,si;" + size, "0005"},
		{"devices", "path 3D01h,'sub\\nul.txt'; mov bx,ax; io 4000h,5,0; show ax; path 3D01h,'con'; mov bx,ax; text si,'hi'; io 4000h,2,si", "0005 hi"},
		{"ioctl tells a file from the console", open + "dos 4400h; and dx,83h; show dx; mov bx,1; dos 4400h; and dx,83h; show dx", "0002 0083"},
		{"a new file has today's date", create + "dos 5700h; show dx", "1821"},
		{"directories", "path 3B00h,'SUB'; path 3900h,'in'; path 3B00h,'in'; mov si,buffer; xor dl,dl; dos 4700h; dump buffer,7;" +
			"path 3D00h,'..\\deep.txt'; outcome; path 3A00h,'\\sub\\in'; outcome; path 3B00h,'\\'; path 3A00h,'sub'; outcome; path 3A00h,'sub/in'; outcome",
			"SUB\\IN\x00ok 0010 0005 ok"},
		{"searching", "xor cx,cx; path 4E00h,'*.*'; l: show [9Ah]; dump 9Eh,10; dos 4F00h; jnc l; show ax", "000A LEVEL1.DAT0000 LEVEL2.DAT0012"},
		{"searching for directories", "mov cx,10h; path 4E00h,'s?b'; dump 95h,1; dump 9Eh,4; path 4E00h,'no\\*'; outcome", "\x10SUB\x000003"},

		{"FCB: a short last record", "text si,'level1.dat';" + fcb + "dos 0F00h; show ax,[6Ah],[6Ch]; mov word [6Ah],6; mov byte [7Ch],0;" +
			"dos 1400h; show ax; dos 1400h; show ax; dos 1400h; show ax; dump 80h,6", "0F00 0080 000A 1400 1403 1401 6789\x00\x00"},
		{"FCB: random blocks", "mov dx,buffer; dos 1A00h; text si,'level1.dat';" + fcb + "dos 0F00h; mov word [6Ah],2; mov word [7Dh],1; mov word [7Fh],0;" +
			"mov cx,9; dos 2700h; show ax,cx,[7Dh]; dump buffer,8", "2701 0004 0005 23456789"},
		{"FCB: creating", "text si,'new';" + fcb + "dos 1600h; mov byte [7Ch],0; dos 1500h; dos 1500h; dos 1000h; show ax; path 3D00h,'new'; mov bx,ax;" + size, "1000 0100"},
		{"FCB: searching and deleting", "mov dx,buffer; dos 1A00h; text si,'*.dat';" + fcb + "show ax; dos 1100h; dos 1200h; dump buffer+1,11;" +
			"mov dx,5Ch; dos 1200h; show ax; dos 1300h; show ax; dos 1100h; show ax", "2901 LEVEL2  DAT12FF 1300 11FF"},
		{"FCB: renaming", "text si,'*.old'; mov di,6Ch; dos 2900h; text si,'level1.*';" + fcb + "dos 1700h; path 3D00h,'level1.old'; outcome", "ok"},
		{"FCB: a missing file", "text si,'none';" + fcb + "dos 0F00h; show ax", "0FFF"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			if got := inFolder(t, tt.source, map[string][]byte{}); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestChildren(t *testing.T) {
	const (
		prepare = "jmp go; p: dw 0,t,0,5Ch,0,6Ch,0; t: db 3,' hi',13; go: mov [p+4],cs;"
		free    = "mov bx,-1; dos 4800h; show bx;"
		start   = "mov bx,p; path 4B00h,"
	)
	children := map[string][]byte{
		"echo.com": dostest.Assemble(t, `%include "show.inc"; dump 81h,3; dos 4C09h`),
		"stay.com": dostest.Assemble(t, `%include "show.inc"; vector 60h,h; mov dx,100h; dos 3100h; h: mov ax,77h; iret`),
		"game.exe": dostest.Assemble(t, exe),
		"over.bin": dostest.Assemble(t, "mov ax,1234h; retf"),
	}
	for source, want := range map[string]string{
		"shrink;" + start + "'echo.com'; outcome; dos 4D00h; show ax;" + free: " hiok 0009 87FF",
		"shrink;" + start + "'game.exe'; outcome;" + free:                     "exeok 87FF",
		// It keeps 100h paragraphs and an environment of 0Eh, each with a header.
		"shrink;" + start + "'stay.com'; dos 4D00h; show ax; int 60h; show ax;" + free: "0300 0077 86EF",
		start + "'echo.com'; outcome":                                                "0008",
		"shrink;" + start + "'none'; outcome":                                        "0002",
		"mov word [p],5000h; mov bx,p; path 4B03h,'over.bin'; call 5000h:0; show ax": "1234",
	} {
		if got := inFolder(t, prepare+source, children); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
