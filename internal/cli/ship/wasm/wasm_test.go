//go:build !race

// What this tests runs in other processes, so the race detector would only repeat it.

package wasm

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retro/retro/internal/testkit"
)

// writeMazes returns functions that jump about at random, so that their loops nest, overlap and are entered in the middle.
func writeMazes(count int) []byte {
	steps := []string{
		"y += x", "x, y = y, x", "y ^= x >> 3", "y -= uint32(fuel)", "runtime.Gosched()", "y += deep(x, y%40)", "y += survive(x)", "collect(y)",
		"for i := range x % 4 { if y += i; y&4 == 0 { runtime.Gosched() } }", "defer func() { y++ }()",
	}
	random := rand.New(rand.NewPCG(1, 2))
	source := []byte("package main\nimport \"runtime\"\nvar mazes = []func(x uint32, fuel int) (y uint32){\n")
	for range count {
		source = append(source, "func(x uint32, fuel int) (y uint32) {\n"...)
		rooms, reach := 1+random.IntN(30), 1+random.IntN(8)
		for room := range rooms {
			to := min(max(room+random.IntN(2*reach+1)-reach, 0), rooms-1)
			source = fmt.Appendf(source, "room%d: x = x*1664525 + 1013904223 + y\nif fuel--; fuel < 0 { return x ^ y }\n%s\n", room, steps[random.IntN(len(steps))])
			source = fmt.Appendf(source, "if x>>28 < 2 { goto room%d }\nif x>>28 < 7 { goto room%d }\n", room, to)
		}
		source = append(source, "goto room0\n},\n"...)
	}
	return append(source, "}\n"...)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAProgramDoesWhatItDoesOnTheHost(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("node is missing: make test installs it")
	}
	dir, mazes := t.TempDir(), testkit.Rounds(320)
	run := func(env []string, name string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), name, args...)
		cmd.Dir, cmd.Env = dir, env
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%.2000s", cmd, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	must(t, os.CopyFS(dir, os.DirFS("testdata")))
	must(t, os.WriteFile(filepath.Join(dir, "mazes.go"), writeMazes(mazes), 0o600))
	want := run(nil, "go", "run", "main.go", "mazes.go")
	if got := len(strings.Fields(want)); got != mazes {
		t.Fatalf("%d mazes gave %d sums", mazes, got)
	}

	run(append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", "-o", "linked.wasm", "main.go", "mazes.go")
	linked, err := os.ReadFile(filepath.Join(dir, "linked.wasm"))
	must(t, err)
	optimized := Optimize(linked)
	must(t, os.WriteFile(filepath.Join(dir, "optimized.wasm"), optimized, 0o600))
	loader := filepath.Join(run(nil, "go", "env", "GOROOT"), "lib", "wasm", "wasm_exec_node.js")
	// The loader has little room for an environment.
	if got := run([]string{}, "node", loader, "optimized.wasm"); got != want {
		t.Errorf("the sums are\n%.2000s\nwant\n%.2000s", got, want)
	}

	// What is left of these is in functions that have no jump.
	table := []byte{byte(opLocalGet), pcLocal, byte(opBrTable)}
	before := bytes.Count(linked, table)
	if after := bytes.Count(optimized, table); after > before/2 {
		t.Errorf("%d of %d functions still jump through a table: if this Go is newer than %s, check how it resumes a goroutine, and name it in release", after, before, release)
	}
	other := bytes.ReplaceAll(linked, []byte(release), []byte("go9.99"))
	if after := bytes.Count(Optimize(other), table); after != before {
		t.Errorf("of another Go's %d tables, %d are left", before, after)
	}
}
