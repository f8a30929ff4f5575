//go:build !race

package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/nasm"
)

// briefly is what keeps a command short, if it has the flag.
var briefly = map[string]string{"headless": "true", "for": "750ms"}

// Every command that takes a program is run over ours, and over those beside the project if they are there.
func TestNoCommandPanics(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	lines := []string{"run --fps 30", "run --machine auto", "run --machine xt --video cga", "trace --json", "check --machine xt,486"}
	for _, cmd := range rootCommand().Commands() {
		if words := strings.Fields(cmd.Use); cmd.Name() != "replay" && cmd.Name() != "check" && cmd.Flags().Lookup("keys") != nil && len(words) > 1 {
			lines = append(lines, cmd.Name())
		}
	}
	sources, _ := filepath.Glob("../inspect/testdata/*.asm") // the patterns are well formed
	for _, pattern := range []string{"*.asm", "*/*.asm", "*/*.zip"} {
		more, _ := filepath.Glob("../../../shared/dos/" + pattern)
		sources = append(sources, more...)
	}
	programs := map[string][]byte{"cli.com": {0xFA, 0xEB, 0xFE}} // CLI, and a jump to itself
	if !testkit.Long() {
		sources = []string{"../../examples/dos/biostick.asm"}
	}
	for _, path := range sources {
		name := filepath.Base(filepath.Dir(path)) + "-" + filepath.Base(path)
		if zip, err := os.ReadFile(path); err == nil && filepath.Ext(path) == ".zip" {
			programs[name] = zip
		} else if !strings.HasPrefix(name, "tools-") { // which are not programs by themselves
			programs[strings.TrimSuffix(name, "asm")+"com"] = nasm.File(t, path, "-DPAGES=1", "-DLAST=0") // which one of them needs
		}
	}
	for name, binary := range programs {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), name)
			if err := os.WriteFile(path, binary, 0o600); err != nil {
				t.Fatal(err)
			}
			for _, line := range lines {
				var said strings.Builder
				root, args := rootCommand(), append(strings.Fields(line), path)
				cmd, _, _ := root.Find(args)
				for flag, value := range briefly {
					if cmd.Flags().Lookup(flag) != nil {
						args = append(args, "--"+flag+"="+value)
					}
				}
				root.SetIn(strings.NewReader(""))
				root.SetOut(&said)
				root.SetErr(&said)
				root.SetArgs(args)
				if err := root.Execute(); err != nil {
					said.WriteString(err.Error())
				}
				// A machine turns its own panic into an error.
				if _, rest, found := strings.Cut(said.String(), "panicked"); found {
					t.Errorf("%s has panicked%.200s", line, rest)
				}
				if name == "cli.com" && line == "trace" && !strings.Contains(said.String(), "interrupts off") {
					t.Errorf("trace does not say why the tick is held:\n%s", &said)
				}
			}
		})
	}
}
