// Package dostest builds and runs x86 programs for tests.
package dostest

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/testkit/nasm"
)

// Assemble builds a program whose lines may be separated by semicolons, so that a short
// one fits in a table. It may include the files in testdata.
func Assemble(t testing.TB, source string) []byte {
	t.Helper()
	includes, err := filepath.Abs("testdata")
	path := filepath.Join(t.TempDir(), "program.asm")
	if err = cmp.Or(err, os.WriteFile(path, []byte(strings.ReplaceAll(source, ";", "\n")), 0o600)); err != nil {
		t.Fatal(err)
	}
	return nasm.File(t, path, "-i", includes+"/")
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

func On(t testing.TB, model string) run.Settings {
	t.Helper()
	settings := run.Defaults()
	var err error
	if settings.Model, err = machine.FindModel(model); err != nil {
		t.Fatal(err)
	}
	return settings
}

// Run runs a program to its end or for a time, and returns its machine, closed.
func Run(t testing.TB, program run.Program, settings run.Settings, keys string, length time.Duration) *run.Machine {
	t.Helper()
	s, err := session.New(session.Options{Program: program, Settings: settings, Keys: Keys(t, keys), For: length})
	if err != nil {
		t.Fatal(err)
	}
	s.RunUntil(length)
	_ = s.Close() // with no outputs, this is the machine's own error
	return s.Machine()
}
