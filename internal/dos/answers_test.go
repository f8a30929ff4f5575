package dos_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
)

// The expected text follows the MS-DOS 4.0 source or, for svga, DOSBox's plain VGA.
func TestAnswers(t *testing.T) {
	for _, name := range strings.Fields("crossseg dosregs execblk fcbtrim svga") {
		path := filepath.Join("testdata", "answers", name)
		want, err := os.ReadFile(path + ".expected")
		if err != nil {
			t.Fatal(err)
		}
		code := nasm.File(t, path+".asm")
		file := dostest.File(t, name+".com", code)
		file.Folder = fstest.MapFS{name + ".com": {Data: code}}
		if got := outputOf(t, file, run.Defaults(), ""); strings.ReplaceAll(got, "\r", "") != strings.ReplaceAll(string(want), "\r", "") {
			t.Errorf("%s printed\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestMoreAnswers(t *testing.T) {
	const (
		fcb   = "text si,'level1.dat'; mov di,5Ch; dos 2900h; mov dx,5Ch; dos 0F00h; mov word [5Ch+14],2;"
		child = "jmp go; block: dw 0,80h,0,bad,0,5Ch,0, 0,0,0,0; bad: db 26; go: shrink; mov [block+4],cs; mov [block+8],cs; mov [block+12],cs; mov bx,block;"
	)
	children := func() map[string][]byte {
		return map[string][]byte{
			"ax.com":   dostest.Assemble(t, `%include "show.inc"; show ax; exit`),
			"skip.com": dostest.Assemble(t, "add word [0Ah],2; int 20h"),
		}
	}
	for _, tt := range []struct{ name, source, want string }{
		{"a block transfer is cut to the records that fit", fcb + "mov ax,cs; add ah,10h; mov ds,ax; mov dx,0FFFBh; dos 1A00h; push cs; pop ds;" +
			"mov dx,5Ch; mov cx,4; dos 2700h; show ax,cx,[5Ch+21h]", "2702 0002 0002"},
		{"and moves nothing if none does", fcb + "mov dx,0FFFFh; dos 1A00h; mov dx,5Ch; mov cx,1; dos 2800h; show ax,cx,[5Ch+16]", "2802 0000 000A"},
		{"a name is parsed after one separator, and clears the record size", "text si,' , a'; mov di,buffer; mov word [di+14],9; dos 2901h; show [di+1],[di+14];" +
			"text si,',,a'; dos 2901h; show [di+1]", "2041 0000 2020"},
		{"a child is told of a bad drive", child + "path 4B00h,'ax.com'", "00FF"},
		{"a child may change where its parent goes on", child + "xor si,si; path 4B00h,'skip.com'; inc si; inc si; show si", "0000"},
		{"a child can be loaded and not run", child + "path 4B01h,'ax.com'; dos 6200h; mov es,bx; mov word [es:0Ah],back; sub bx,[block+20];" +
			"show bx,[block+14],[block+18]; mov ss,[block+16]; mov sp,[block+14]; push es; pop ds; pop ax; jmp far [cs:block+18]; back: outcome", "0000 FFFC 0100 00FF ok"},
		{"CP/M's way to call", "mov cl,2; mov dl,'x'; mov bx,sp; call 5; sub bx,sp; show bx", "x0000"},
		{"a copy of the PSP has its own handles", "mov dx,cs; add dh,10h; dos 2600h; mov es,dx; sub dx,[es:36h]; show dx,[es:18h]", "0000 0101"},
		{"a forced duplicate answers with the handle", "mov bx,1; mov cx,7; dos 4600h; show ax", "0007"},
		{"the table of open files can be counted", "dos 5200h; les bx,[es:bx+4]; show [es:bx],[es:bx+4]", "FFFF 0028"},
		{"vector 1Dh has the CGA's timings", "dos 351Dh; show [es:bx],[es:bx+16],[es:bx+36]", "2838 5071 067F"},
		{"the video state is saved and restored", "mov ax,13h; int 10h; mov ax,1010h; mov bx,5; mov cx,0203h; mov dh,1; int 10h;" +
			"mov ax,1C01h; mov cx,7; mov bx,8000h; int 10h; mov si,ax; mov ax,3; int 10h; mov ax,1C02h; int 10h;" +
			"mov ax,1015h; mov bx,5; int 10h; mov ah,0Fh; int 10h; mov di,ax; mov dx,3C4h; mov al,4; out dx,al; in ax,dx; show si,cx,di,ax", "1C1C 0203 2813 0E04"},
	} {
		if got := inFolder(t, tt.source, children()); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}
