//go:build unix

package cli

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retro/retro/internal/gui/host/native"
	"github.com/retro/retro/internal/gui/play"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/testkit/nasm"
)

// A member is a file for a ZIP. Spoil, if set, changes its header after that has been made right.
type member struct {
	name, data string
	spoil      func(*zip.FileHeader)
}

func zipOf(t *testing.T, members ...member) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, m := range members {
		size := uint64(len(m.data))
		header := &zip.FileHeader{Name: m.name, CRC32: crc32.ChecksumIEEE([]byte(m.data)), CompressedSize64: size, UncompressedSize64: size}
		if m.spoil != nil {
			m.spoil(header)
		}
		w, err := archive.CreateRaw(header)
		if err == nil {
			_, err = io.WriteString(w, m.data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// showsData prints the file DATA.
const showsData = "mov ax,3D00h\nmov dx,name\nint 21h\nxchg bx,ax\nmov ah,3Fh\nmov cx,99\nmov dx,400h\nint 21h\n" +
	"xchg cx,ax\nmov ah,40h\nmov bx,1\nint 21h\nret\nname db 'DATA',0"

// showsDate prints the four bytes of its time and date.
const showsDate = "mov ah,4Eh\nxor cx,cx\nmov dx,name\nint 21h\nmov ah,40h\nmov bx,1\nmov cx,4\nmov dx,96h\nint 21h\nret\nname db 'DATA',0"

// These are in the shapes that people have them in.
func TestBundles(t *testing.T) {
	for _, name := range []string{"bat", "tilde", "zipdir"} {
		path, _ := filepath.Abs(filepath.Join("testdata", "bundles", name))
		want, err := os.ReadFile(path + ".expected")
		cmd, stdout, stderr := retroIn(t, t.TempDir(), "run --headless "+path+".zip")
		if err = errors.Join(err, cmd.Run()); err != nil || strings.ReplaceAll(stdout.String(), "\r", "") != strings.ReplaceAll(string(want), "\r", "") {
			t.Errorf("%s printed %q and %q (%v)", name, stdout, stderr, err)
		}
	}
}

func TestZIPsAndFolders(t *testing.T) {
	dir, code := t.TempDir(), string(nasm.COM(t, showsData))
	program := member{name: "PLAY.COM", data: code}
	spoilt := func(spoil func(*zip.FileHeader)) []byte { return zipOf(t, program, member{"DATA", "x", spoil}) }
	one := zipOf(t, member{name: "Caf\x82\\PLAY.COM", data: code}, member{name: "Caf\x82\\data", data: "one"},
		member{name: "__MACOSX/._PLAY.COM"}, member{name: "TITLE.IMG"})
	for name, data := range map[string][]byte{
		"one.zip": one, "renamed": one, "cut.zip": one[:len(one)-30],
		"two.ZIP": zipOf(t, member{name: "a/PLAY.COM", data: code}, member{name: "a/DATA", data: "first"},
			member{name: "b/PLAY.COM", data: code}, member{name: "b/DATA", data: "second"}, member{name: "SETUP.EXE", data: "\xc3"}),
		"none.zip":   zipOf(t, member{name: "README"}),
		"up.zip":     zipOf(t, program, member{name: `a\..\..\x`}),
		"nested.zip": zipOf(t, member{name: "in/one.zip", data: string(one)}),
		"manual.zip": zipOf(t, program, member{name: "DATA", data: "read"}, member{"MANUAL.PDF", "x", func(h *zip.FileHeader) { h.UncompressedSize64 = 1 << 40 }}),
		"crc.zip":    spoilt(func(h *zip.FileHeader) { h.CRC32++ }),
		"bomb.zip":   spoilt(func(h *zip.FileHeader) { h.UncompressedSize64 = 1 << 40 }),
		"secret.zip": zipOf(t, member{"PLAY.COM", code, func(h *zip.FileHeader) { h.Flags = 1 }}),
		"dated.zip": zipOf(t, member{name: "A.COM", data: string(nasm.COM(t, showsDate))},
			member{"DATA", "", func(h *zip.FileHeader) { h.ModifiedDate, h.ModifiedTime = 'a'|'b'<<8, 'c'|'d'<<8 }}), //nolint:staticcheck // as DOS packs them
		"js.jsdos": zipOf(t, member{name: "g/PLAY.COM", data: code}, member{name: "g/DATA", data: "conf"}, member{name: "START.COM", data: "\xc3"},
			member{name: ".jsdos/dosbox.conf", data: "[autoexec]\nmount c g\nc:\ntype jsdos~1/readme.txt\necho on\nplay"}),

		"game/sub/play.com": []byte(code), "game/sub/Data": []byte("folder"),
		"batch/go.bat": []byte("@cd sub\n@play"), "batch/sub/play.com": []byte(code), "batch/sub/Data": []byte("batch"),
		"old/DATA": []byte("saved"),
	} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666)); err != nil {
			t.Fatal(err)
		}
	}

	for args, want := range map[string]string{
		"one.zip": "one", "renamed --program play": "one", "game": "folder", "nested.zip": "one", "manual.zip": "read", "dated.zip": "cdab",
		"js.jsdos": "conf", "batch": "batch", "batch/go.bat": "batch",
		"batch --save-dir old": "saved", // an earlier release filed saves by the program's own folder
	} {
		for _, line := range []string{"run --record a.rec " + args, "replay a.rec"} {
			if cmd, stdout, stderr := retroIn(t, dir, line+" --headless"); cmd.Run() != nil || stdout.String() != want {
				t.Errorf("%s: %s printed %q and %q", args, line, stdout, stderr)
			}
		}
	}
	for args, want := range map[string]string{
		"two.ZIP":                       "2 two.ZIP holds 2 programs that could be meant: choose one with --program (a/PLAY.COM, b/PLAY.COM)",
		"two.ZIP --program play":        "2 two.ZIP holds 2 programs",
		"one.zip --program go":          `2 --program: there is no "go" in one.zip: use one of Café/PLAY.COM`,
		"game/sub/play.com --program a": "2 --program chooses from a folder or a ZIP",
		"bricks --program a":            "2 --program chooses from a folder or a ZIP",
		"one.zip --screenshot one.zip":  "2 --screenshot \"one.zip\" is the same file as the program",
		"none.zip":                      "1 none.zip: no .COM, .EXE, .BAT or disk image",
		"cut.zip":                       "1 cut.zip: the ZIP is cut short",
		"crc.zip":                       `1 the ZIP's "DATA" cannot be read: it is damaged`,
		"up.zip":                        `1 up.zip: the ZIP's "a/../../x" leads out`,
		"bomb.zip":                      `1 the ZIP's "DATA" cannot be read: it is over 64 MiB`,
		"secret.zip":                    `1 secret.zip: the ZIP's "PLAY.COM" cannot be read: it is encrypted`,
	} {
		cmd, _, stderr := retroIn(t, dir, "run --headless "+args)
		_ = cmd.Run()
		got := fmt.Sprint(cmd.ProcessState.ExitCode(), " ", strings.TrimPrefix(stderr.String(), "retro: "))
		if !strings.HasPrefix(got, want) || strings.Count(got, "\n") != 1 {
			t.Errorf("%s: got %q, want %q", args, got, want)
		}
	}
	// The answer to a toss-up is remembered, and running the set-up is no answer.
	for _, tt := range [][3]string{
		{`two.ZIP --program B\play.com`, "second", "Ran"}, {"two.ZIP --program setup", "", "Ran"},
		{"two.ZIP", "second", "starting b/PLAY.COM, as last time; to pick another, give --program"},
		{"batch", "batch", "starting sub/play.com, by go.bat;"}, {"batch -- /x", "batch", "starting sub/play.com;"},
	} {
		if cmd, stdout, stderr := retroIn(t, dir, "run --headless "+tt[0]); cmd.Run() != nil || stdout.String() != tt[1] || !strings.Contains(stderr.String(), tt[2]) {
			t.Errorf("%s printed %q and %q", tt[0], stdout, stderr)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "retro", "recent.json")); err == nil {
		t.Error("a headless run was remembered")
	}
}

func TestTheMenuKeepsTheLatestPrograms(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	d := play.NewDesktop(native.Host{}, config.Layers{}, func(string) {})
	for _, name := range strings.Fields("a b c d e f c") {
		if err := os.WriteFile(name+".com", []byte{0xC3}, 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := (launch{args: []string{"/" + name}}).scene(d, name+".com"); err != nil {
			t.Fatal(err)
		}
	}
	_ = os.Remove("e.com")
	t.Chdir("/")
	var names []string
	for _, e := range recentEntries(d) {
		if _, err := e.Open(); err != nil {
			t.Error(err)
		}
		names = append(names, e.Name)
	}
	if got, want := strings.Join(names, ", "), "c.com /c, f.com /f, d.com /d, b.com /b"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
