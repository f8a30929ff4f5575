package machine

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// turns lets the host and a Blocking program's goroutine run one at a time.
type turns struct {
	resume chan bool   // to the program: true to go on, false to stop
	paused chan ending // from the program
	ticker *time.Ticker

	done, stuck bool
	err         error

	// These belong to the program's goroutine.
	stopping bool
	outcome  error
}

// An ending is what the program hands back with its turn.
type ending struct {
	over bool
	err  error
}

// ErrStuck ends a Go game that keeps its turn without letting emulated time pass.
var ErrStuck = errors.New("the game is in a loop where no emulated time passes: call pc.Halt() while it waits")

// The watch for ErrStuck is the one use of the wall clock below the host layer.
// It counts several short checks, so that a stop in a debugger counts as one.
const (
	stuckCheck  = 500 * time.Millisecond
	stuckChecks = 6
)

// takeTurn lets the program run until it pauses or ends.
func (m *Machine) takeTurn() {
	if m.board.Resident != nil {
		m.runBoard()
		return
	}
	if m.resume == nil {
		m.resume, m.paused = make(chan bool), make(chan ending, 1)
		m.ticker = time.NewTicker(stuckCheck)
		go m.live()
	} else {
		m.resume <- true
	}
	m.awaitTurn()
}

// runBoard is the turn of a program that needs no goroutine.
func (m *Machine) runBoard() {
	defer func() {
		if v := recover(); v != nil {
			m.done, m.err = true, m.panicked(v)
		}
		if m.done {
			m.end()
		}
	}()
	m.done, m.err = m.board.Run()
}

func (m *Machine) awaitTurn() {
	beats, quiet := m.board.Heartbeat(), 0
	for quiet < stuckChecks {
		select {
		case e := <-m.paused:
			m.done, m.err = e.over, e.err
			return
		case <-m.ticker.C:
			quiet++
			if now := m.board.Heartbeat(); now != beats {
				beats, quiet = now, 0
			}
		}
	}
	// Go cannot stop the goroutine, so the board is left to it and not looked at again.
	m.done, m.stuck, m.err = true, true, ErrStuck
	close(m.resume)
}

// Close stops the program if it is still running. The machine's figures can still be read.
func (m *Machine) Close() {
	switch {
	case m.done:
	case m.resume != nil:
		m.finish()
		close(m.resume)
		m.awaitTurn()
	case m.reached > 0:
		m.end()
	}
	m.done = true
}

func (m *Machine) end() {
	m.finish()
	m.process.Restore()
}

// finish keeps the figures as they are, since what follows is no part of the run.
func (m *Machine) finish() {
	if m.final == nil {
		status := m.liveStatus()
		m.final, m.finalScreen = &status, m.board.VGA.Sum()
		if p, ok := m.process.(Blocking); ok {
			p.Finish()
		}
	}
}

// live is the program's goroutine.
func (m *Machine) live() {
	returned := false
	defer func() {
		if v := recover(); v != nil {
			m.outcome = m.panicked(v)
		} else if !returned && !m.stopping {
			m.outcome = fmt.Errorf("%s ended its own goroutine: return from the game instead", m.name)
		}
		m.end()
		m.paused <- ending{over: true, err: m.outcome}
	}()
	m.outcome = m.process.(Blocking).Run(m.board)
	returned = true
}

func (m *Machine) panicked(v any) error {
	return fmt.Errorf("%s panicked at %s: %v", m.name, panicSite(), v)
}

// panicSite finds the line that panicked, from a deferred call. If a game gave
// our runtime a bad argument, that is the game's line.
func panicSite() string {
	const module = "github.com/retro/retro/"
	callees := []string{"runtime.", "internal/runtime", module + "runtime.", module + "internal/game/guest."}
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(4, callers)])
	for {
		frame, more := frames.Next()
		if !more || !slices.ContainsFunc(callees, func(prefix string) bool { return strings.HasPrefix(frame.Function, prefix) }) {
			return fmt.Sprintf("%s:%d", filepath.Base(frame.File), frame.Line)
		}
	}
}

// host is the machine as the board sees it, from the program's goroutine.
type host Machine

func (h *host) Pause() {
	if !h.stopping {
		h.paused <- ending{}
		if <-h.resume {
			return
		}
	}
	h.Stop(nil)
}

// Stop uses Goexit, which a game cannot swallow. Its deferred calls still run,
// and each ends as soon as it asks for time.
func (h *host) Stop(err error) {
	if !h.stopping {
		h.stopping, h.outcome = true, err
		(*Machine)(h).finish()
		h.board.SetLimit(0)
	}
	runtime.Goexit()
}
