// Package command is the part of the command line that retro shares with runtime/desktop:
// a Job, which is one run as its flags describe it, and exit statuses, one-line errors,
// signals and standard streams. It knows no sample, so someone else's game links none.
//
// A command writes results to cmd.OutOrStdout() without checking for errors, which
// are reported once, and messages to cmd.ErrOrStderr(). It fails by returning an
// error: status 1, or 2 if it is marked by Usage. Both streams spell out control
// codes, so a file's name can be printed as it is.
package command

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/files/textfile"
)

// Main runs a command line, prints why it failed if it did, and returns the exit status.
func Main(root *cobra.Command, args []string) int {
	err, stdoutErr := execute(root, args)
	status := report(root.ErrOrStderr(), err, stdoutErr)
	if signal := endedBy.Swap(0); signal != 0 {
		return 128 + int(signal)
	}
	return status
}

// Run is Main for a caller that prints the error itself.
func Run(root *cobra.Command, args []string) error {
	err, stdoutErr := execute(root, args)
	if stdoutErr != nil && !errors.Is(err, stdoutErr) {
		err = errors.Join(err, stdoutErr)
	}
	if signal := endedBy.Swap(0); signal != 0 {
		err = errors.Join(err, fmt.Errorf("stopped by a signal (%v), with its files finished", syscall.Signal(signal)))
	}
	if err != nil && textfile.Escape(err.Error()) != err.Error() {
		return escapedError{err}
	}
	return err
}

// execute returns the command's error, and the first one from standard output.
func execute(root *cobra.Command, args []string) (err, stdoutErr error) {
	cobra.MousetrapHelpText = "" // a double click on Windows should open the window
	surviveClosedPipes()

	stdout := files.Stream("standard output", &atomicfile.Stream{To: os.Stdout})
	root.SilenceErrors, root.SilenceUsage = true, true
	if InPage {
		linked.register(root.PersistentFlags())
	}
	root.SetFlagErrorFunc(FlagError)
	root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
	root.SetOut(&textfile.Escaper{To: stdout})
	root.SetErr(&textfile.Escaper{To: messages{&atomicfile.Stream{To: os.Stderr}, root.Name()}})
	err = root.Execute()
	showIfUnseen(root.Name(), err)
	return err, stdout.Commit()
}
