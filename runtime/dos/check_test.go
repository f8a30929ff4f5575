package dos_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/testkit/nasm"
	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/dos"
)

func TestCheckNamesABugByTheListingBesideIt(t *testing.T) {
	const source = "org 100h\nmov al,3\nbeep: out 61h,al\nmov ah,0\nint 16h\nint 20h\n"
	folder := t.TempDir()
	write := func(name string, data []byte) {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("beep.asm", []byte(source))
	write("beep.com", nasm.File(t, filepath.Join(folder, "beep.asm"), "-l", "beep.lst"))
	program := runtime.Must(dos.Load(os.DirFS(folder), "beep.com"))
	options := dos.CheckOptions{Keys: "500ms:a", Machines: []runtime.Config{{Machine: runtime.Machine286}}}

	found := runtime.Must(dos.Check(t.Context(), program, options))
	if len(found) != 1 {
		t.Fatalf("found %v", found)
	}
	f := found[0]
	if f.Rule != "speaker-left" || f.Address != "0800:0102" || f.Symbol != "beep" || f.Machine != "286" || f.At.Truncate(100*time.Millisecond) != 500*time.Millisecond {
		t.Errorf("found %#v", f)
	}
	if want := "See it: retro check beep.com --keys 500ms:a --machine 286 --show speaker-left"; !strings.HasSuffix(f.String(), want) {
		t.Errorf("%v\nwant %s", f, want)
	}

	options.Ignore = []string{"speaker-left"}
	if found := runtime.Must(dos.Check(t.Context(), program, options)); len(found) != 0 {
		t.Errorf("ignored, but found %v", found)
	}
	for _, bad := range []dos.CheckOptions{{Ignore: []string{"speeker"}}, {Keys: "a"}, {Length: -1}, {Length: time.Hour}, {Machines: []runtime.Config{{Machine: "vax"}}}} {
		if _, err := dos.Check(t.Context(), program, bad); err == nil {
			t.Errorf("%+v is taken", bad)
		}
	}
	if _, err := dos.Check(t.Context(), nil, dos.CheckOptions{}); err == nil {
		t.Error("no program is taken")
	}
}
