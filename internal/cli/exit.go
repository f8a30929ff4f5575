package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"unicode"

	"github.com/spf13/cobra"
)

// An exitStatus is an error that ends the process with that status and no message.
type exitStatus int

const (
	statusFailed exitStatus = 1
	statusUsage  exitStatus = 2
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// A usageError is a mistake in the command line, a config or a script.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// usage marks err, unless it is nil, as the user's mistake: status 2.
func usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

func usagef(format string, args ...any) error { return usage(fmt.Errorf(format, args...)) }

// report prints why a command failed, if it did, and returns the exit status.
func report(stderr io.Writer, err, stdoutErr error) int {
	status, silent := errors.AsType[exitStatus](err)
	if stdoutErr != nil && (err == nil || silent || errors.Is(err, stdoutErr)) {
		// A reader such as head closes the pipe when it has enough, which is not news.
		if !isClosedPipe(stdoutErr) {
			say(stderr, "cannot write to standard output: %v: send it somewhere else", cause(stdoutErr))
		}
		return int(statusFailed)
	}
	if err == nil || silent {
		return int(status)
	}
	say(stderr, "%v", err)
	if _, ok := errors.AsType[usageError](err); ok {
		return int(statusUsage)
	}
	return int(statusFailed)
}

// say prints a message as one line, whatever a file name in it holds.
func say(stderr io.Writer, format string, args ...any) {
	fmt.Fprintln(stderr, "retro:", strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", "; ")))
}

// cause drops the operation and path from a file error, for a message that names the file itself.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// interruptible returns a context that Ctrl+C, a kill or a closed terminal cancels, so that
// the command can finish its files. A second signal ends the process at once.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
