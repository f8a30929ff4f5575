package run

import (
	"testing"
	"time"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/dos/drive"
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
mov bx,ax
mov ah,3Eh
int 21h
ret
name db 'A',0`

type savedNames struct {
	drive.Saves
	last string
}

func (*savedNames) List(string) ([]drive.HostEntry, error) { return nil, nil }
func (s *savedNames) Save(name string, _ []byte) error     { s.last = name; return nil }

func TestACopyKeepsItsKeysAndSavesOnlyWhenLive(t *testing.T) {
	file, err := dos.Parse("echo.com", nasm.COM(t, echo))
	if err != nil {
		t.Fatal(err)
	}
	program, saves := DOS(file), &savedNames{}
	program.Saves = saves
	m, err := New(Defaults(), program)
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
		if s := twin.Summary(); s.Output != "ok" || int(s.Seconds) != 2 || (saves.last == "A") != live {
			t.Errorf("live %v: it printed %q in %v s, and saved %q", live, s.Output, s.Seconds, saves.last)
		}
	}
	if got := m.Summary().Output; got != "o" || m.NextScheduled() != 2*time.Second {
		t.Errorf("the original printed %q, and its next key is at %v", got, m.NextScheduled())
	}
}
