package dostest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/nasm"
)

// A Counting is a program that counts its own frames, in a doubleword after its first jump.
type Counting struct {
	run.Program
	PacedBy string // as its first line says
	count   uint32
}

// Countings assembles those in a folder, by name.
func Countings(t testing.TB, folder string) map[string]Counting {
	t.Helper()
	const origin, shortJump = 0x8100, 0xEB
	sources, _ := filepath.Glob(filepath.Join(folder, "*.asm"))
	all := map[string]Counting{}
	for _, path := range sources {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		name, binary := strings.TrimSuffix(filepath.Base(path), ".asm"), nasm.File(t, path)
		c := Counting{run.DOS(File(t, name+".com", binary)), strings.Fields(string(text))[2], origin + 3}
		if binary[0] == shortJump {
			c.count--
		}
		all[name] = c
	}
	if len(all) == 0 {
		t.Fatalf("no programs in %s", folder)
	}
	return all
}

// Frames returns the program's own count.
func (c Counting) Frames(m *run.Machine) int {
	return int(m.Board().Word(c.count)) | int(m.Board().Word(c.count+2))<<16
}
