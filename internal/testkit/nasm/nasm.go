// Package nasm assembles x86 programs for tests. Without nasm it skips them.
package nasm

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// File assembles a source file, which may include others from its folder.
// Options go to nasm as they are.
func File(t testing.TB, source string, options ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath("nasm"); err != nil {
		t.Skip("nasm is missing: make test installs it")
	}
	out := filepath.Join(t.TempDir(), "program")
	nasm := exec.CommandContext(t.Context(), "nasm", append(options, "-o", out, filepath.Base(source))...)
	nasm.Dir = filepath.Dir(source)
	if message, err := nasm.CombinedOutput(); err != nil {
		t.Fatalf("nasm %s: %v\n%s", source, err, message)
	}
	code, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	return code
}

func COM(t testing.TB, text string) []byte {
	t.Helper()
	source := filepath.Join(t.TempDir(), "program.asm")
	if err := os.WriteFile(source, []byte("org 100h\n"+text), 0o600); err != nil {
		t.Fatal(err)
	}
	return File(t, source)
}
