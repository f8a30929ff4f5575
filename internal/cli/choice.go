package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/store"
)

// A choiceError is a folder or a ZIP with several programs that could be meant.
type choiceError struct {
	path     string
	programs []string
}

func (e choiceError) Error() string {
	return fmt.Sprintf("%s holds %d programs that could be meant: choose one with --program (%s)", e.path, len(e.programs), someOf(e.programs))
}

func someOf(names []string) string {
	const most = 12
	if len(names) > most {
		names = append(names[:most:most], "...")
	}
	return strings.Join(names, ", ")
}

// titleOf is a bundle's own name, even if the user has called it ".".
func titleOf(path string) string {
	if full, err := command.Files.Abs(path); err == nil {
		path = full
	}
	return filepath.Base(path)
}

// choose returns what to start in a bundle: what the user has named, what a person would, or what they chose before.
// The note says which, if there were others and the user has not named it.
func (l *launch) choose(b *dos.Bundle, path string) (chosen, note string, err error) {
	likeliest, kept := b.Likeliest(titleOf(path)), store.Open(command.Files, nil)
	found, how := likeliest, ""
	switch {
	case l.program != "":
		found = b.Match(l.program)
	case len(found) > 1:
		if last := kept.Start(b.Digest(found)); slices.Contains(found, last) {
			found, how = []string{last}, ", as last time"
		}
	}
	switch {
	case len(found) > 1:
		return "", "", command.Usage(choiceError{path, found})
	case len(found) == 1:
	case len(b.Programs) > 0:
		return "", "", command.Usagef("--program: there is no %.100q in %s: use one of %s", l.program, path, someOf(b.Programs))
	case len(b.ZIPs) > 0:
		return "", "", fmt.Errorf("%s holds ZIPs and no program: name one of those (%s), unpacked if need be", path, someOf(b.ZIPs))
	default:
		return "", "", fmt.Errorf("%s: no .COM, .EXE, .BAT or disk image was found in it: name the one that holds the game", path)
	}
	chosen = found[0]
	if l.program == "" && len(l.args) > 0 && !b.TakesArguments(chosen) {
		chosen = b.Main(chosen)
	}
	if l.program == "" && len(b.Programs) > 1 {
		note = described(b, chosen) + how
	}
	if len(likeliest) > 1 && slices.Contains(likeliest, chosen) {
		l.answer = func() { kept.SetStart(b.Digest(likeliest), chosen) }
	}
	return chosen, note, nil
}

// described names a program, and for a batch file the one that it starts.
func described(b *dos.Bundle, program string) string {
	if main := b.Main(program); main != program {
		return fmt.Sprintf("%s, by %s", main, program)
	}
	return program
}

// sayChoice tells someone at a terminal what has been chosen for them.
func sayChoice(cmd *cobra.Command, program run.Program) {
	if program.Chosen != "" && !command.InPage {
		command.Say(cmd.ErrOrStderr(), "starting %s; to pick another, give --program NAME", program.Chosen)
	}
}

// keepAnswer comes as a program is played.
func (l *launch) keepAnswer() {
	if l.answer != nil {
		l.answer()
	}
}
