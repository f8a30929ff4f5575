package dos_test

import (
	"bytes"
	"errors"
	"image"
	"io/fs"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/retro/retro/internal/testkit/nasm"
	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/dos"
)

func start(t *testing.T, source string, args ...string) *dos.Machine {
	tree := fstest.MapFS{"app/a.com": {Data: nasm.COM(t, source)}, "app/in.txt": {Data: []byte("data")}}
	m := runtime.Must(dos.NewMachine(runtime.Config{}, runtime.Must(dos.Load(tree, "app/a.com", args...))))
	t.Cleanup(m.Close)
	return m
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// copier waits for a key, puts it before the bytes of IN.TXT, and leaves them in OUT\A.
const copier = `xor ah,ah
int 16h
mov [buffer],ah
mov ax,3D00h
mov dx,source
int 21h
mov bx,ax
mov ah,3Fh
mov cx,9
mov dx,buffer+1
int 21h
mov ah,39h
mov dx,folder
int 21h
mov ah,3Ch
xor cx,cx
mov dx,target
int 21h
mov bx,ax
mov ah,40h
mov cx,5
mov dx,buffer
int 21h
ret
source db 'IN.TXT',0
folder db 'OUT',0
target db 'OUT\A',0
buffer:`

func TestFilesArgumentsKeysAndReplay(t *testing.T) {
	var recording bytes.Buffer
	m, again := start(t, copier, "/x", "é"), start(t, copier, "/x", "é")
	must(t, m.Record(&recording), m.PlayKeys("1s:f2"), m.Run(time.Minute))
	m.Close()
	must(t, again.Replay(&recording), again.Run(time.Minute))
	// F2 is scancode 3Ch. The command line is at 80h in the PSP, and é is 82h.
	file, _ := fs.ReadFile(m.Files(), "OUT/A")
	if tail := m.Memory(m.Segment(), 0x80, 7); string(file) != "\x3Cdata" || string(tail) != "\x05 /x \x82\r" {
		t.Errorf("the file is %q, and the command line %q", file, tail)
	}
	if _, exited := again.ExitCode(); !exited {
		t.Error("the replay did not press the key")
	}
	if m.Scores() != nil || m.Saved() != nil {
		t.Error("a DOS program has scores or saved data")
	}
}

func TestTextIsThePageOnShow(t *testing.T) {
	m := start(t, `mov ax,1
int 10h
mov ax,0501h
int 10h
mov ax,0B880h
mov es,ax
mov byte [es:2*41],3
mov byte [es:2*43],0CDh
jmp $`)
	must(t, m.Run(time.Second))
	if _, exited := m.ExitCode(); m.Text() != "\n ♥ ═" || exited {
		t.Errorf("the screen is %q; exited: %t", m.Text(), exited)
	}
}

func TestTheCGAIsForDOSProgramsOnly(t *testing.T) {
	config := runtime.Config{Machine: runtime.MachineXT, Video: "cga"}
	m := runtime.Must(dos.NewMachine(config, runtime.Must(dos.Load(disk, "GREET.COM"))))
	defer m.Close()
	must(t, m.Run(time.Second))
	// A CGA has 16 KiB, which appear twice.
	if m.Text() != "Ready?" || m.Memory(0xBC00, 0, 1)[0] != 'R' {
		t.Errorf("the screen is %q", m.Text())
	}
	if _, err := runtime.NewMachine(config, func(*runtime.PC) error { return nil }); err == nil {
		t.Error("a Go game was given a CGA")
	}
}

func TestAGraphicsScreen(t *testing.T) {
	m := start(t, "mov ax,13h\nint 10h\nmov ax,0A000h\nmov es,ax\nmov byte [es:321],9\njmp $")
	must(t, m.Run(time.Second))
	if m.Text() != "" || m.At(image.Pt(1, 1)) != 9 || m.Memory(0xA000, 321, 1)[0] != 9 || len(m.Memory(0xFFFF, 0xFFFF, -1)) != 0 {
		t.Errorf("the text is %q, and the pixel %d", m.Text(), m.At(image.Pt(1, 1)))
	}
}

func TestBadProgramsAreNamed(t *testing.T) {
	tree := fstest.MapFS{"empty.com": {}, "dir/a.com": {Data: []byte{0xC3}}}
	for name, want := range map[string]string{"empty.com": "empty.com: ", "dir": "dir: it is a folder", "../a.com": "../a.com: "} {
		if _, err := dos.Load(tree, name); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gives %v", name, err)
		}
	}
	_, long := dos.Load(tree, "dir/a.com", strings.Repeat("x", 200))
	_, noTree := dos.Load(nil, "a.com")
	_, none := dos.NewMachine(runtime.Config{}, nil)
	if long == nil || noTree == nil || none == nil {
		t.Errorf("got %v, %v and %v", long, noTree, none)
	}
}

func TestItLinksNoWindow(t *testing.T) {
	if deps, err := exec.Command("go", "list", "-deps", ".").Output(); err != nil || bytes.Contains(deps, []byte("/internal/gui")) {
		t.Errorf("the package needs a window's libraries (%v)", err)
	}
}

func TestLoadTakesANameAsAShellWouldSpellIt(t *testing.T) {
	disk := fstest.MapFS{"bin/a.com": {Data: []byte{0xC3}}}
	for _, name := range []string{"./bin/a.com", "bin//a.com", "bin/../bin/a.com"} {
		if _, err := dos.Load(disk, name); err != nil {
			t.Error(err)
		}
	}
}
