// Package dostest builds and runs x86 programs for tests.
package dostest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/keyscript"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/session"
)

// Build assembles a file with nasm. It may include those beside it.
func Build(t testing.TB, path string) []byte {
	t.Helper()
	return build(t, path, filepath.Dir(path))
}

// Assemble is Build for source text, which may include the files in testdata.
func Assemble(t testing.TB, source string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program.asm")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return build(t, path, "testdata")
}

func build(t testing.TB, path, includes string) []byte {
	t.Helper()
	if _, err := exec.LookPath("nasm"); err != nil {
		t.Skip(`nasm is not installed: "make test" installs it`)
	}
	out := filepath.Join(t.TempDir(), "program.bin")
	if messages, err := exec.CommandContext(t.Context(), "nasm", "-f", "bin", "-i", includes+"/", "-o", out, path).CombinedOutput(); err != nil {
		t.Fatalf("nasm: %v\n%s", err, messages)
	}
	binary, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// File parses a program that must be a good one.
func File(t testing.TB, name string, binary []byte) *dos.File {
	t.Helper()
	file, err := dos.Parse(name, binary)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// Keys parses a key script that must be a good one.
func Keys(t testing.TB, text string) keyscript.Script {
	t.Helper()
	script, err := keyscript.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return script
}

// On returns the default settings for a machine.
func On(t testing.TB, model string) machine.Settings {
	t.Helper()
	settings := machine.Defaults()
	var err error
	if settings.Model, err = machine.FindModel(model); err != nil {
		t.Fatal(err)
	}
	return settings
}

// Run runs a program to its end or for a time, and returns its machine, closed.
func Run(t testing.TB, program machine.Program, settings machine.Settings, keys string, length time.Duration) *machine.Machine {
	t.Helper()
	s, err := session.New(session.Options{Program: program, Settings: settings, Keys: Keys(t, keys), For: length})
	if err != nil {
		t.Fatal(err)
	}
	s.RunUntil(length)
	_ = s.Close() // with no outputs, this is the machine's own error
	return s.Machine()
}
