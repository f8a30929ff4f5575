package cli

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/nasm"
)

// saver rewrites SAVE.DAT for ever, with 4,000 copies of one byte that counts up, and exits with 1 if it ever loads anything else.
const saver = `
top: mov ax,3D00h
 mov dx,name
 int 21h
 jc bad
 mov bx,ax
 mov ah,3Fh
 mov cx,9000
 mov dx,1000h
 int 21h
 cmp ax,4000
 jne bad
 mov cx,ax
 mov ah,3Eh
 int 21h
 mov di,dx
 mov al,[di]
 repe scasb
 jne bad
 inc al
 mov di,dx
 mov cx,4000
 rep stosb
 mov ah,3Ch
 mov dx,name
 int 21h
 mov bx,ax
 mov ah,40h
 mov cx,4000
 mov dx,1000h
 int 21h
 mov ah,3Eh
 int 21h
 jc bad
 hlt
 jmp top
bad: mov ax,4C01h
 int 21h
name db 'SAVE.DAT',0`

func TestTwoProcessesAndTheirKillsLeaveAWholeSave(t *testing.T) {
	dir, first := t.TempDir(), bytes.Repeat([]byte{0}, 4000)
	save := filepath.Join(dir, "SAVE.DAT")
	for path, data := range map[string][]byte{save: first, filepath.Join(dir, "a.com"): nasm.COM(t, saver)} {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	rounds := 2
	if testkit.Long() {
		rounds = 12
	}
	for round := range rounds {
		before, _ := os.ReadFile(save)
		var copies []*exec.Cmd
		for range 2 {
			cmd := exec.CommandContext(t.Context(), "retro", "run", "a.com", "--headless", "--for", "24h", "--save-dir", ".")
			cmd.Dir = dir
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			copies = append(copies, cmd)
		}
		for began, saves := time.Now(), 0; saves < 4+round; time.Sleep(time.Millisecond) {
			now, _ := os.ReadFile(save)
			if len(now) != len(first) || time.Since(began) > time.Minute {
				t.Fatalf("after %d saves the file has %d bytes", saves, len(now))
			}
			if now[0] != before[0] {
				before, saves = now, saves+1
			}
		}
		for _, cmd := range copies {
			_ = cmd.Process.Kill()
			if _ = cmd.Wait(); cmd.ProcessState.ExitCode() == 1 && os.PathSeparator == '/' { // a kill gives 1 on Windows
				t.Error("a copy loaded a torn file, or failed to save")
			}
		}
		if now, _ := os.ReadFile(save); !bytes.Equal(now, bytes.Repeat(now[:1], len(first))) {
			t.Fatal("the kill tore the file")
		}
	}
	out, err := exec.Command("retro", "saves", dir).CombinedOutput()
	if err != nil || !bytes.Contains(out, []byte("    version ")) {
		t.Errorf("%v: %s", err, out)
	}
}
