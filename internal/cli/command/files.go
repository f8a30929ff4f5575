package command

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/atomicfile"
)

func FileFlag(cmd *cobra.Command, path *string, name, about string) {
	cmd.Flags().Func(name, about, func(text string) error {
		// In "--gif --json" the name was forgotten.
		if text == "" || text[0] == '-' {
			return errors.New("a name must follow it; start one that begins with a dash with ./")
		}
		*path = text
		return nil
	})
}

// A File is one that a command reads or writes. An empty Path means none.
type File struct {
	Role string // its flag, or words such as "the program"
	Path string
}

// IsStdout reports whether the file is standard output, under any name.
func (f File) IsStdout() bool { return f.is(File{Path: "/dev/stdout"}) }

func (f File) is(other File) bool {
	return f.Path != "" && other.Path != "" && f.Path != os.DevNull && atomicfile.Same(f.Path, other.Path)
}

// CheckOutputs refuses an output that would replace an input, another output, or a file of
// another kind than its flag writes. A command calls it before it creates any.
func CheckOutputs(outputs []File, inputs ...File) error {
	for i, out := range outputs {
		for _, other := range slices.Concat(inputs, outputs[:i]) {
			if out.is(other) {
				return Usagef("%s %q is the same file as %s: choose another name", out.Role, out.Path, other.Role)
			}
		}
		if err := files.KindFor(out.Role).Check(Files, out.Path); err != nil && !out.IsStdout() {
			return Usagef("%s %q: %w, and is left as it is: choose another name, or delete it first", out.Role, out.Path, err)
		}
	}
	return nil
}

// ResultWriter returns where to print results: standard output, unless one of the outputs has it.
func ResultWriter(cmd *cobra.Command, outputs []File) io.Writer {
	if slices.ContainsFunc(outputs, File.IsStdout) {
		return cmd.ErrOrStderr()
	}
	return cmd.OutOrStdout()
}

// CheckStdoutFree refuses an output on standard output, which taker needs for itself.
func CheckStdoutFree(outputs []File, taker string) error {
	if i := slices.IndexFunc(outputs, File.IsStdout); i >= 0 {
		return Usagef("standard output is taken by %s: give %s a file", taker, outputs[i].Role)
	}
	return nil
}
