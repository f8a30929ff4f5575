package dos_test

import (
	"testing"

	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
)

func TestBootDisks(t *testing.T) {
	// It prints the status and count of a read, then the first byte of each of two sectors.
	const (
		start = "org 7C00h; xor ax,ax; mov ds,ax; mov es,ax; mov bx,8000h;"
		read  = "mov ax,0202h; int 13h; push ax; mov al,ah; call put; pop ax; call put; mov al,[8000h]; call put; mov al,[8200h]; call put;"
		end   = "int 19h; put: mov ah,0Eh; int 10h; ret; times 510-($-$$) db 0; dw 0AA55h"
	)
	for _, tt := range []struct {
		name, source string
		sectors      int
		want         string
	}{
		{"160 KB has one side of 8", "mov cx,0102h;" + read, 320, "\x00\x02\x09\x0a"},
		{"360 KB has two sides of 9", "mov cx,0102h; mov dh,1;" + read, 720, "\x00\x02\x1c\x1d"},
		{"1.44 MB has 18, and a read runs on to the next track", "mov cx,0012h;" + read, 2880, "\x00\x02\x11\x12"},
		{"a short image is padded", "mov cx,3;" + read, 3, "\x00\x02\x02\x00"},
		{"no such sector", "mov cx,10;" + read, 720, "\x04\x00\x00\x00"},
		{"no such drive", "mov cx,1; mov dl,80h;" + read, 720, "\x80\x00\x00\x00"},
		{"a write is read back", "mov byte [bx],'w'; mov cx,2; mov ax,0301h; int 13h; mov byte [bx],0;" + read, 720, "\x00\x02w\x02"},
		{"the drive's parameters", "mov ah,8; int 13h; mov al,ch; call put; mov al,cl; call put; mov al,dh; call put;", 1440, "\x4f\x09\x01"},
		{"and its table", "mov ah,8; int 13h; mov al,[es:di+3]; call put;", 1440, "\x02"},
		{"a read starts the motor", "mov cx,1; mov ax,0201h; int 13h; mov al,[43Fh]; call put; mov al,[440h]; call put;", 720, "\x01\x25"},
		{"there is no hard disk", "mov ax,1500h; mov dl,80h; int 13h; mov al,ah; adc al,0; call put;", 720, "\x00"},
		{"a string is output too", "mov bp,s; mov cx,2; mov ax,1302h; int 10h; int 19h; s: db 'h',7,'i',7;", 1, "hi"},
		{"there is no DOS", "mov dl,'x'; mov ah,2; int 21h;", 1, ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			disk := dostest.Assemble(t, start+tt.source+end)
			for n := 1; n < tt.sectors; n++ {
				disk = append(append(disk, byte(n)), make([]byte, 511)...)
			}
			program := run.DOS(dostest.File(t, "disk.img", disk))
			if got := printed(t, dostest.Run(t, program, run.Defaults(), "", patience)); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
			if tt.sectors > 1 && disk[512] != 1 {
				t.Error("the image was changed")
			}
		})
	}
}
