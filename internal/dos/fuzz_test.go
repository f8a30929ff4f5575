package dos_test

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/dostest"
)

// survive runs any bytes as a program. It may fail as a program, but the run
// must end on time, without a panic, and leave its folder alone.
func survive(t *testing.T, name string, code []byte, model uint8, length time.Duration) {
	t.Helper()
	file, err := dos.Parse(name, code)
	if err != nil {
		return
	}
	dir := t.TempDir()
	file.Folder = atomicfile.Folder(dir)
	kept := filepath.Join(dir, "a")
	if err := os.WriteFile(kept, code, 0o600); err != nil {
		t.Fatal(err)
	}
	settings := run.Defaults()
	settings.Model = board.Models()[model%3]
	m := dostest.Run(t, run.DOS(file), settings, "1ms:a,2ms:enter,9ms:left", length)
	if m.Err() != nil && strings.Contains(m.Err().Error(), "panicked") {
		t.Fatal(m.Err())
	}
	if late := m.Status().Now - length; late > 10*time.Millisecond {
		t.Errorf("it ran %v too long", late)
	}
	entries, err := os.ReadDir(dir)
	if data, readErr := fs.ReadFile(os.DirFS(dir), "a"); errors.Join(err, readErr) != nil || len(entries) != 1 || string(data) != string(code) {
		t.Error("the folder was changed")
	}
}

func FuzzProgram(f *testing.F) {
	for _, seed := range []string{
		"\xfa\xf4",                     // CLI, HLT
		"\xb4\x09\xcd\x21\xeb\xfa",     // print without end
		"\xcd\x21\xfe\xc4\xeb\xfa",     // every function in turn
		"\xb0\x02\xe6\x40\xe6\x40\xcc", // a flood of ticks
		"MZ\x30\x00\x01\x00\x01\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\x1c\x00\x00\x00\xff\xff\xff\xff" + strings.Repeat("\x90", 16),
	} {
		f.Add([]byte(seed), uint8(1), false)
		f.Add([]byte(seed), uint8(0), true)
	}
	f.Fuzz(func(t *testing.T, code []byte, model uint8, boot bool) {
		name := "a.com"
		if boot {
			name, code = "a.img", append(append(code[:len(code):len(code)], make([]byte, 510)...)[:510], 0x55, 0xAA)
		}
		survive(t, name, code, model, 20*time.Millisecond)
	})
}

// Random bytes seldom reach far into DOS, so these programs are all calls, on registers that often make sense.
func TestRandomCalls(t *testing.T) {
	const (
		opMOV, opINT = 0xB8, 0xCD
		names        = "\xeb\x1e" + "a\x00b\\c\x00*.*\x00..\x00\x00A          \x00\x00\x00\x00\x00"
	)
	random := rand.New(rand.NewPCG(1, 2))
	operands := []uint16{0, 0, 1, 1, 2, 5, 5, 6, 0x5C, 0x102, 0x102, 0x104, 0x108, 0x10C, 0x10F, 0x10F, 0x800, 0xFFFF}
	vectors := []byte{0x10, 0x13, 0x16, 0x1A, 0x25, 0x29}
	for n := range testkit.Rounds(60) {
		code := []byte(names)
		for range 200 {
			for _, register := range []byte{1, 2, 3, 6, 7} {
				v := operands[random.IntN(len(operands))]
				if random.IntN(12) == 0 {
					v = uint16(random.Uint32())
				}
				code = append(code, opMOV+register, byte(v), byte(v>>8))
			}
			vector, function := byte(0x21), byte(0x0B+random.IntN(0x60))
			if random.IntN(8) == 0 {
				vector, function = vectors[random.IntN(len(vectors))], byte(1+random.IntN(0x14))
			}
			if function != 0x4C && function != 0x31 {
				code = append(code, opMOV, byte(random.IntN(4)), function, opINT, vector)
			}
		}
		survive(t, "a.com", code, uint8(1+n%2), 200*time.Millisecond)
	}
}

func TestRandomBytes(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	for n := range testkit.Rounds(300) {
		code := make([]byte, 512)
		_, _ = source.Read(code) // it cannot fail
		code[510], code[511] = 0x55, 0xAA
		survive(t, []string{"a.com", "a.img"}[n%2], code, uint8(n), 20*time.Millisecond)
	}
}
