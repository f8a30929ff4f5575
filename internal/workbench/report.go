package workbench

import (
	"bufio"
	"fmt"
	"io"
	"iter"

	"github.com/retro/retro/internal/workbench/script"
)

// Report runs the cases and writes each failure, each value asked for and, with
// explain, each port access and gate change in words. The last line is the
// tally. It returns how many cases failed.
func Report(to io.Writer, cases iter.Seq[script.Case], explain bool) (failed int, err error) {
	w := bufio.NewWriter(to)
	_, _, count := script.Ends(cases)
	for c := range cases {
		if !reportCase(w, c, explain, count > 1) {
			failed++
		}
	}
	fmt.Fprintf(w, "%d passed, %d failed\n", count-failed, failed)
	return failed, w.Flush()
}

func reportCase(w *bufio.Writer, c script.Case, explain, needsHeading bool) (passed bool) {
	passed = true
	for o := range Run(c) {
		if op := o.Command.Op; explain || (op == script.Read || op == script.Out) && !o.Command.Checked {
			if needsHeading {
				fmt.Fprintln(w, "case", c.Name)
				needsHeading = false
			}
			describe(w, o, explain)
		}
		if o.Failure != "" {
			fmt.Fprintf(w, "%s:%d: case %s: %s\n", c.File, o.Command.Line, c.Name, o.Failure)
			passed = false
		}
	}
	return passed
}

// describe prints a command. With explain, the lines make up the script again,
// with the words as comments.
func describe(w *bufio.Writer, o *Outcome, explain bool) {
	switch words := o.Explain(); {
	case o.Command.Op == script.Wave: // it may be as long as the script
		fmt.Fprintf(w, "wave %d ", o.Command.Counter)
		for _, digit := range o.Command.Levels.All {
			_ = w.WriteByte(digit) // Flush reports it
		}
		fmt.Fprintln(w)
	case explain && words != "":
		fmt.Fprintf(w, "%-13s # %s\n", o.Shown(), words)
	default:
		fmt.Fprintln(w, o.Shown())
	}
}
