package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/gui/host"
)

// A Status is an error that ends the process with that status and no message.
type Status int

const (
	Failed   Status = 1
	BadUsage Status = 2
	// StillRunning is a DOS program that outlasted the default time. It is the timeout command's.
	StillRunning Status = 124
)

func (s Status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// A usageError is a mistake in the command line, a config or a script.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// Usage marks err, unless it is nil, as the user's mistake: status 2.
func Usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

func Usagef(format string, args ...any) error { return Usage(fmt.Errorf(format, args...)) }

// report prints why a command failed, if it did, and returns the exit status.
func report(stderr io.Writer, err, stdoutErr error) int {
	status, silent := errors.AsType[Status](err)
	if stdoutErr != nil && (err == nil || silent || errors.Is(err, stdoutErr)) {
		// A reader such as head closes the pipe when it has enough, which is not news.
		if !isClosedPipe(stdoutErr) {
			Say(stderr, "cannot write to standard output: %v: send it somewhere else", files.Cause(stdoutErr))
		}
		return int(Failed)
	}
	if err == nil || silent {
		return int(status)
	}
	Say(stderr, "%v", err)
	if _, ok := errors.AsType[usageError](err); ok {
		return int(BadUsage)
	}
	return int(Failed)
}

// messages is standard error, with the name of the program that signs them.
type messages struct {
	io.Writer
	from string
}

// Say prints a message as one line, whatever a file name in it holds.
func Say(stderr io.Writer, format string, args ...any) {
	line := strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", "; ")
	if InPage {
		fmt.Fprintln(stderr, host.InPageWords(line))
		return
	}
	from := "retro"
	if m, ok := Raw(stderr).(messages); ok {
		from = m.from
	}
	fmt.Fprintln(stderr, from+":", line)
}

// Sayer returns Say on the command's standard error, for code that knows nothing of commands.
func Sayer(cmd *cobra.Command) func(message string) {
	return func(message string) { Say(cmd.ErrOrStderr(), "%s", message) }
}

// These have the same numbers on every system that has them, and no names in a browser.
const hangUp, brokenPipeSignal = syscall.Signal(1), syscall.Signal(13)

// endedBy is the number of the SIGTERM or SIGHUP that has asked the process to end, or 0.
var endedBy atomic.Int32

// Interruptible returns a context that Ctrl+C, a kill or a closed terminal cancels, so that the command
// can finish its files. A further Ctrl+C ends the process at once. The others do not: a logout sends several.
// After one of those, Main returns 128 and its number, whatever the command does.
func Interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	others := make(chan os.Signal, 1)
	signal.Notify(others, syscall.SIGTERM)
	if runtime.GOOS != "js" && !signal.Ignored(hangUp) { // nohup; in WebAssembly, to ask is a panic
		signal.Notify(others, hangUp)
	}
	ctx, stopCtrlC := signal.NotifyContext(cmd.Context(), os.Interrupt)
	unhook := context.AfterFunc(ctx, func() {
		stopCtrlC()
		atomicfile.Hurry()
	})
	go func() {
		select {
		case got := <-others:
			endedBy.Store(int32(got.(syscall.Signal)))
			stopCtrlC()
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		unhook()
		stopCtrlC()
		signal.Stop(others)
	}
}
