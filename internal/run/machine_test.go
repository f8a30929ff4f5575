package run

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/testkit/nasm"
)

// echo prints two keys, and then writes the file A.
const echo = `mov ah,1
int 21h
mov ah,1
int 21h
mov ah,3Ch
xor cx,cx
mov dx,name
int 21h
ret
name db 'A',0`

func TestACopyKeepsItsKeysAndSavesOnlyWhenLive(t *testing.T) {
	file, err := dos.Parse("echo.com", nasm.COM(t, echo))
	if err != nil {
		t.Fatal(err)
	}
	saves := t.TempDir()
	file.Saves = atomicfile.Folder(saves)
	m, err := New(Defaults(), DOS(file))
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	script, _ := keyscript.Parse("0s:o,2s:k")
	m.Schedule(script)
	m.RunUntil(time.Second)
	snapshot := m.Snapshot(nil)

	for _, live := range []bool{false, true} {
		twin := snapshot.Restore()
		if live {
			twin.GoLive()
		}
		twin.RunUntil(time.Minute)
		_, err := os.Stat(filepath.Join(saves, "A"))
		if s := twin.Summary(); s.Output != "ok" || int(s.Seconds) != 2 || (err == nil) != live {
			t.Errorf("live %v: it printed %q in %v s, and its file: %v", live, s.Output, s.Seconds, err)
		}
	}
	if got := m.Summary().Output; got != "o" || m.NextScheduled() != 2*time.Second {
		t.Errorf("the original printed %q, and its next key is at %v", got, m.NextScheduled())
	}
}
