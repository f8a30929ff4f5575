//go:build !race

package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/retro/retro/internal/cli/ship/wasm"
	"github.com/retro/retro/internal/testkit"
)

// A WebAssembly build must give the native build's screen, and every figure too.
func TestWebAssemblyRunsTheSame(t *testing.T) {
	testkit.OnlyLong(t)
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skip("node is missing: make test installs it")
	}
	dir := t.TempDir()
	run := func(env []string, name string, args ...string) []byte {
		t.Helper()
		var said strings.Builder
		cmd := exec.Command(name, args...)
		cmd.Env, cmd.Stderr = env, &said
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s %v: %v: %s", name, args, err, &said)
		}
		return out
	}
	module, native := filepath.Join(dir, "retro.wasm"), "retro" // TestMain has put this program on the PATH
	// These are the flags of "retro ship", so that its tests and this one compile each package once.
	run(append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), "go", "build", "-trimpath", "-ldflags=-w", "-o", module, "../../cmd/retro")
	linked, err := os.ReadFile(module)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(module, wasm.Optimize(linked), 0o666); err != nil {
		t.Fatal(err)
	}
	loader := filepath.Join(strings.TrimSpace(string(run(nil, "go", "env", "GOROOT"))), "lib", "wasm", "wasm_exec_node.js")
	home := []string{"HOME=" + dir} // Go's loader has room for only a small environment

	for _, program := range []string{"bricks --keys 500ms:space,1s:+left", "timer30 --machine xt"} {
		args := strings.Fields("run " + program + " --headless --for 2s --json")
		var want, got map[string]any
		if err := json.Unmarshal(run(home, native, args...), &want); err != nil || want["screen_sha256"] == nil {
			t.Fatalf("%s: the native build gave %v, %v", program, want, err)
		}
		err := json.Unmarshal(run(home, node, append([]string{"--stack-size=8192", loader, module}, args...)...), &got)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: under Node (%v):\n%s", program, err, diff)
		}
	}
}
