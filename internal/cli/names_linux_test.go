package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Only Linux takes any bytes in a file's name.
func TestAProgramOfAnyNameReplays(t *testing.T) {
	for _, name := range []string{"caf\xe9.com", "a\x1b[31m.com", "jeux\xe9/[a].com"} {
		dir := t.TempDir()
		write := func(name, data string) {
			_ = os.Mkdir(filepath.Dir(filepath.Join(dir, name)), 0o777)
			if err := os.WriteFile(filepath.Join(dir, name), []byte(data), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		write(name, "\xc3") // ret
		write("caf\xe8.com", "\xeb\xfe")
		for _, args := range []string{"run --headless --record a.rec " + name, "replay a.rec --headless"} {
			if cmd, _, stderr := retroIn(t, dir, args); cmd.Run() != nil || strings.Contains(stderr.String(), "retro:") {
				t.Errorf("%q: %q", args, stderr)
			}
		}
	}
}

func TestVersion1FindsAProgramWhoseNameItSpoilt(t *testing.T) {
	dir := t.TempDir()
	for name, data := range map[string]string{"caf\xe9.com": "\xc3", "cafe.com": "\xeb\xfe", "a.rec": spoiltName} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(data), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if cmd, _, stderr := retroIn(t, dir, "replay a.rec --headless"); cmd.Run() != nil || !strings.Contains(stderr.String(), "exited with code 0") {
		t.Errorf("%q", stderr)
	}
}

// spoiltName was recorded by the first release.
const spoiltName = `{"format":"retro recording","version":1,"program":{"name":"caf\ufffd.com","revision":"ae3f4619b0413d70d3004b9131c3752153074e45725be13b9a148978895e359e","dos":true,"path":"caf\ufffd.com"},"settings":{"divisor":65536,"bios_clock":"kept","machine":{"name":"486","hz":66000000,"at":true,"instruction_ps":41667,"port_ps":1000000,"video_byte_ps":83333},"start":"1992-01-01T00:00:00Z","pacing":{"method":"tick"},"seed":0,"rate":200}}
{"ns":125,"hash":"883cc95c1ee3e557","end":"exited"}
`
