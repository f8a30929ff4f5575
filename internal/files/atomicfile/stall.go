package atomicfile

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// ErrStalled is the failure of a stream that took no data after Hurry.
var ErrStalled = errors.New("its reader has stopped reading")

// hurried is closed by Hurry. Like the signal behind it, it is the whole process's.
var hurried = make(chan struct{})

// Hurry says that the user wants the process to end. From then on a Stream
// waits only a second for its reader, so that the other files can be finished.
var Hurry = sync.OnceFunc(func() { close(hurried) })

// A Stream writes to a pipe or a device, whose reader may keep it waiting for ever.
type Stream struct {
	To      io.Writer
	stalled atomic.Bool
}

// Write sends p in pieces, so that a slow reader is not taken for a stalled one.
func (s *Stream) Write(p []byte) (written int, err error) {
	for piece := range slices.Chunk(p, 16<<10) {
		n, err := s.send(bytes.Clone(piece)) // a write that is given up outlives this call
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

func (s *Stream) send(p []byte) (int, error) {
	if s.stalled.Load() {
		return 0, ErrStalled
	}
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = s.To.Write(p)
		done <- err
	}()
	select {
	case err := <-done:
		return n, err
	case <-hurried:
	}
	select {
	case err := <-done:
		return n, err
	case <-time.After(time.Second):
		s.stalled.Store(true)
		return 0, ErrStalled
	}
}
