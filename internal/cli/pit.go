package cli

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/workbench"
	"github.com/retro/retro/internal/workbench/diagram"
	"github.com/retro/retro/internal/workbench/script"
	"github.com/retro/retro/internal/workbench/vcd"
)

const pitHelp = `Run scripts on the 8253/8254 timer, check what they expect, and draw what happens.
"-" is standard input. The status is 1 if a case fails and 2 if a script is malformed.

A script has one command a line, and # or ; starts a comment. Ports and bytes are hex,
and counts are decimal.

  case NAME        start a case: a fresh 8254 with its gates high
  chip 8253|8254   choose the model
  write PP VV      write byte VV to port PP (40 to 43)
  gate N 0|1       set GATE of counter N
  clock N          give N pulses to all three counters
  read PP [= VV]   read port PP, and expect VV or else print the byte
  out N [= 0|1]    expect OUT of counter N, or else print it
  wave N 1101      for each digit, give one pulse and expect that OUT`

type pitOutput struct {
	flag, path string
	render     func(io.Writer, script.Case) error
}

func pitCommand() *cobra.Command {
	var (
		name    string
		explain bool
		svg     = pitOutput{flag: "svg", render: diagram.Render}
		dump    = pitOutput{flag: "vcd", render: vcd.Render}
	)
	cmd := &cobra.Command{
		Use:   "pit FILE...",
		Short: "Run timer scripts, and draw their timing diagrams",
		Long:  pitHelp,
		Example: `  retro pit tests/*.pit                             run every case
  echo "write 43 B6" | retro pit --explain -        what does this command do?
  retro pit docs/img/timer-modes.pit --case mode-3 --svg square.svg
  retro pit tone.pit --vcd tone.vcd                 then: gtkwave tone.vcd`,
		Args: command.Arguments(1, -1, `a script, or "-" for standard input`),
		RunE: func(cmd *cobra.Command, files []string) error {
			outputs := slices.DeleteFunc([]*pitOutput{&svg, &dump}, func(o *pitOutput) bool { return o.path == "" })
			written, read := pitFiles(outputs, files)
			if err := command.CheckOutputs(written, read...); err != nil {
				return err
			}
			// The heap is mostly the scripts' text, which costs nothing to scan and should not be doubled.
			defer debug.SetGCPercent(debug.SetGCPercent(25))
			cases, err := readPitScripts(files, cmd.InOrStdin())
			if err == nil && cmd.Flags().Changed("case") {
				cases, err = script.Pick(cases, name)
			}
			if err != nil {
				return command.Usage(err)
			}
			if err := writePitOutputs(outputs, cases); err != nil {
				return err
			}
			if failed, err := workbench.Report(command.ResultWriter(cmd, written), cases, explain); err != nil || failed == 0 {
				return err
			}
			return command.Failed
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&name, "case", "", "run only the case with this `NAME`")
	flags.BoolVar(&explain, "explain", false, "say in words what each write, read and gate change does")
	command.FileFlag(cmd, &svg.path, svg.flag, "draw one case as a timing diagram in this `FILE`")
	command.FileFlag(cmd, &dump.path, dump.flag, "write one case to this `FILE` as a trace for GTKWave")
	return cmd
}

func pitFiles(outputs []*pitOutput, scripts []string) (written, read []command.File) {
	for _, o := range outputs {
		written = append(written, command.File{Role: "--" + o.flag, Path: o.path})
	}
	for _, path := range scripts {
		read = append(read, command.File{Role: "a script", Path: path})
	}
	return written, read
}

func readPitScripts(paths []string, stdin io.Reader) (iter.Seq[script.Case], error) {
	var all []iter.Seq[script.Case]
	for _, file := range paths {
		cases, err := readPitScript(file, stdin)
		if _, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, command.Usagef(`cannot read %s: %v: name a script file, or "-" for standard input`, file, files.Cause(err))
		} else if err != nil {
			return nil, err
		}
		all = append(all, cases)
	}
	return func(yield func(script.Case) bool) {
		for _, cases := range all {
			for c := range cases {
				if !yield(c) {
					return
				}
			}
		}
	}, nil
}

func readPitScript(file string, stdin io.Reader) (iter.Seq[script.Case], error) {
	if file == "-" {
		return script.Parse("stdin", stdin)
	}
	f, err := command.Files.Open(file)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	return script.Parse(file, f)
}

// writePitOutputs tries all before it writes any, so that a refusal leaves no file behind.
func writePitOutputs(outputs []*pitOutput, cases iter.Seq[script.Case]) error {
	first, last, count := script.Ends(cases)
	for _, o := range outputs {
		switch {
		case count > 1 && first.Name == last.Name:
			return command.Usagef("--%s shows one case, but %s:%d and %s:%d are both named %s: rename one, or give only its file",
				o.flag, first.File, first.Line, last.File, last.Line, first.Name)
		case count > 1:
			return command.Usagef("--%s shows one case, but there are %d: add --case with %s", o.flag, count, script.Names(cases))
		}
		if err := o.render(io.Discard, first); err != nil {
			return command.Usage(err)
		}
	}
	for _, o := range outputs {
		f, err := command.Files.Create(o.path)
		if err != nil {
			return err
		}
		defer f.Abort()
		if err = o.render(f, first); err == nil {
			err = f.Commit()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
