//go:build unix

package recording

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/pc/clock"
)

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestALongRecordingIsNotHeldInMemory(t *testing.T) {
	const hashes = 120_000 // 6 MB
	header, _, _ := bytes.Cut(fixture(t, "version1.rec"), []byte("\n"))
	write := func(path string) error {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
		if err != nil {
			return err
		}
		w := bufio.NewWriter(file)
		fmt.Fprintf(w, "%s\n", header)
		for i := range time.Duration(hashes) {
			fmt.Fprintf(w, `{"ns":%d,"hash":"0123456789abcdef"}`+"\n", (i+1)*CheckEvery)
		}
		return errors.Join(w.Flush(), file.Close())
	}
	dir, spool := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", spool)
	file, pipe := filepath.Join(dir, "file"), filepath.Join(dir, "pipe")
	must(t, errors.Join(write(file), syscall.Mkfifo(pipe, 0o666)))
	written := make(chan error)
	go func() { written <- write(pipe) }()

	for _, path := range []string{file, pipe} {
		before := liveHeap()
		r, err := Load(atomicfile.OS, path)
		must(t, err)
		p, played := r.Play(), 0
		if held := liveHeap() - before; held > 1<<20 {
			t.Errorf("%s: %d bytes are held", path, held)
		}
		for ; p.Next() != clock.Never; p.advance() {
			played++
		}
		if played != hashes || r.Length != hashes*CheckEvery || !r.Cut || p.Err() != nil {
			t.Errorf("%s: %d entries of %v, cut %v: %v", path, played, r.Length, r.Cut, p.Err())
		}
		if left, _ := os.ReadDir(spool); len(left) > 0 {
			t.Errorf("a kill would leave %v", left)
		}
		r.Close()
	}
	must(t, <-written)

	r, err := Load(atomicfile.OS, file)
	must(t, err)
	defer r.Close()
	must(t, os.Truncate(file, 1<<20))
	p := r.Play()
	for p.Next() != clock.Never {
		p.advance()
	}
	if !strings.Contains(fmt.Sprint(p.Err()), "while it played") {
		t.Errorf("a file that shrinks under its replay gives %v", p.Err())
	}
}

func TestALongLineIsACutOnlyAtTheEnd(t *testing.T) {
	data := fixture(t, "version1.rec")
	data = append(data[:bytes.Index(data, []byte(`{"ns":300000000`))], make([]byte, 3*maxLine)...)
	if r, err := Parse("a", data); err != nil || !r.Cut || r.Length >= 300*time.Millisecond {
		t.Errorf("zeros at the end: %v", err)
	}
	if _, err := Parse("a", append(data, '\n')); !strings.Contains(fmt.Sprint(err), "too long") {
		t.Errorf("zeros before the end: %v", err)
	}
	if _, err := Load(atomicfile.OS, "/dev/zero"); !errors.Is(err, errNotOne) {
		t.Errorf("an endless device: %v", err)
	}
}
