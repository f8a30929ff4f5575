package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retro/retro/internal/dos/drive"
)

// A member is a file for a ZIP. Change, if set, alters its header after that has been made right.
type member struct {
	name, data string
	change     func(*zip.FileHeader)
}

func zipOf(t *testing.T, members ...member) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, m := range members {
		size := uint64(len(m.data))
		header := &zip.FileHeader{Name: m.name, CRC32: crc32.ChecksumIEEE([]byte(m.data)), CompressedSize64: size, UncompressedSize64: size}
		if m.change != nil {
			m.change(header)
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

func read(t *testing.T, data []byte) *ZIP {
	t.Helper()
	z, err := Read(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return z
}

// contentOf returns a member's bytes, or why they cannot be had.
func contentOf(t *testing.T, data []byte, name string) string {
	t.Helper()
	content, err := fs.ReadFile(read(t, data), name)
	if loss, ok := errors.AsType[drive.Loss](err); ok {
		return loss.Cause.Error()
	}
	return string(content)
}

func TestOrdinaryZIPs(t *testing.T) {
	data := zipOf(t, member{name: "./"}, member{name: "/"}, member{name: "./A", data: "old"}, member{name: "A", data: "new"},
		member{name: "notes: 1.txt"}, member{name: "SAVES", change: func(h *zip.FileHeader) { h.ExternalAttrs = 0x10 }},
		member{name: "Game"}, member{name: "Game/B"}, member{name: `GAME\C`}, member{name: "/game/D"}, member{name: `C:\GAME\Caf` + "\x82"})
	z := read(t, append(data, strings.Repeat("\x1a", 100)...)) // as XMODEM padded it
	var names []string
	_ = fs.WalkDir(z, ".", func(name string, e fs.DirEntry, _ error) error {
		names = append(names, name+map[bool]string{true: "/"}[e.IsDir()])
		return nil
	})
	if got, want := strings.Join(names, "|"), "./|A|Game/|Game/B|Game/C|Game/Café|Game/D|SAVES/|notes: 1.txt"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := contentOf(t, data, "A"); got != "new" {
		t.Errorf("of two members with one name, got the %s", got)
	}
	if err := fstest.TestFS(z, "A", "Game/C"); err != nil {
		t.Error(err)
	}
}

func TestABadMemberMattersWhenItIsOpened(t *testing.T) {
	for want, change := range map[string]func(*zip.FileHeader){
		"it is damaged":        func(h *zip.FileHeader) { h.CRC32++ },
		"it is damaged: fetch": func(h *zip.FileHeader) { h.UncompressedSize64 = 0 },
		"it is over 64 MiB":    func(h *zip.FileHeader) { h.UncompressedSize64 = 1 << 40 },
		"it is encrypted":      func(h *zip.FileHeader) { h.Flags = encrypted },
		"it is packed by LZMA": func(h *zip.FileHeader) { h.Method = 14 },
	} {
		data := zipOf(t, member{"bad", "x", change}, member{name: "good", data: "y"})
		if bad, good := contentOf(t, data, "bad"), contentOf(t, data, "good"); !strings.HasPrefix(bad, want) || good != "y" {
			t.Errorf("got %q and %q, want %q", bad, good, want)
		}
	}
}

func TestAllThatIsUnpackedIsBounded(t *testing.T) {
	z := read(t, zipOf(t, member{name: "a", data: "123"}, member{name: "b", data: "456"}))
	z.room = 5
	for i, name := range []string{"a", "a", "b"} {
		if _, err := z.Open(name); (err != nil) != (i == 2) {
			t.Errorf("opening %d: %v", i, err)
		}
	}
}

func TestABadZIPGetsItsCause(t *testing.T) {
	good := string(zipOf(t, member{name: "a", data: "x"}))
	for data, want := range map[string]string{
		"":                  "the file is empty",
		good[:len(good)-30]: "the ZIP is cut short",
		strings.Replace(good, "PK\x01\x02", "PK??", 1): "the ZIP is damaged",
		"PK\x07\x08" + good[:40]:                       "it is one part of a split ZIP",
		"Rar!\x1a\x07":                                 "it is a RAR archive",
		"\n<!DOCTYPE html>":                            "it is a web page",
		"hello":                                        "it is not a ZIP",
		string(zipOf(t, member{name: `a\..\..\x`})):    `the ZIP's "a/../../x" leads out`,
	} {
		if _, err := Read(strings.NewReader(data), int64(len(data))); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
