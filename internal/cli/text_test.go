//go:build unix

package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestNamesCannotDriveTheTerminal(t *testing.T) {
	const controls = "\x1b\a\u009b\u202e\r"
	const name = "a\x1b[2J\a\u009b\u202eb"
	const program = "\xB2\x1B\xB4\x02\xCD\x21\xC3" // prints ESC
	dir := t.TempDir()
	for file, text := range map[string]string{
		name + ".com": "\xC3", name + ".toml": "hz = 60", name + ".pit": "out 0 = 1", "esc.com": program,
		name + ".keys": "1s:nokey", "moves": "0s:a",
	} {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	run := func(args string) (string, string) {
		cmd, stdout, stderr := retroIn(t, dir, strings.ReplaceAll(args, "NAME", name))
		_ = cmd.Run() // some are meant to fail
		return stdout.String(), stderr.String()
	}
	for _, args := range []string{
		"run NAME.com --headless", "inspect NAME.com", "check NAME.com --machine 286", "compare NAME.com --headless --for 1ms", "config show --config NAME.toml",
		"config init NAME.new", "pit NAME.pit", "pit NAME\xff.gone", "run letter --keys NAME.keys",
	} {
		stdout, stderr := run(args)
		if all := stdout + stderr; strings.ContainsAny(all, controls) || !utf8.ValidString(all) || !strings.Contains(all, `a\x1b[2J\x07\u009b\u202eb`) {
			t.Errorf("%s printed %q", args, all)
		}
	}
	var shown configJSON
	stdout, _ := run("config show --json --config NAME.toml")
	if err := json.Unmarshal([]byte(stdout), &shown); err != nil || *shown.File != name+".toml" || strings.ContainsAny(stdout, controls) {
		t.Errorf("the JSON is %q: %v", stdout, err)
	}
	if stdout, _ = run("run esc.com --headless"); stdout != "\x1b" {
		t.Errorf("a DOS program's own output became %q", stdout)
	}
	if stdout, _ = run("run letter --headless --for 1ms --screenshot /dev/stdout"); !strings.HasPrefix(stdout, "\x89PNG\r\n\x1a\n") {
		t.Errorf("a PNG starts with %.20q", stdout)
	}
	if _, stderr := run("run letter --headless --keys moves --gif moves"); !strings.Contains(stderr, "same file as the key script") {
		t.Errorf("an output over the key script: %q", stderr)
	}
}
