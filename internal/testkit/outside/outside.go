// Package outside builds a program as someone else's module, which cannot import internal packages.
package outside

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const module = "github.com/retro/retro"

// Build builds the main package in source, and returns the program's path. Its source stays beside it.
func Build(t *testing.T, name string, source fs.FS) string {
	t.Helper()
	dir := Module(t, name, source)
	goCommand(t, dir, "build", "-buildvcs=false", "-ldflags=-s -w") // debugging tables are half of the linker's time
	return filepath.Join(dir, name)
}

// Module copies the source into a new module that uses this checkout, and returns its folder.
func Module(t *testing.T, name string, source fs.FS) string {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	root, dir := filepath.Dir(goCommand(t, "", "env", "GOMOD")), filepath.Join(t.TempDir(), name)
	check(os.CopyFS(dir, source))
	for _, file := range []string{"go.mod", "go.sum"} { // ours, so that nothing need be fetched
		text, err := os.ReadFile(filepath.Join(root, file))
		check(err)
		check(os.WriteFile(filepath.Join(dir, file), text, 0o600))
	}
	goCommand(t, dir, "mod", "edit", "-module", name, "-require", module+"@v0.0.0", "-replace", module+"="+root)
	return dir
}

func goCommand(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, out)
	}
	return strings.TrimSpace(string(out))
}
