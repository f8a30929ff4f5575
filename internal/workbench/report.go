package workbench

import (
	"fmt"
	"io"

	"github.com/retro/retro/internal/workbench/script"
)

// Report runs the cases and writes each failure, each value asked for and, with
// explain, each port access and gate change in words. The last line is the
// tally. It returns how many cases failed; the caller checks w for errors.
func Report(w io.Writer, cases []script.Case, explain bool) (failed int) {
	for _, c := range cases {
		if !reportCase(w, c, explain, len(cases) > 1) {
			failed++
		}
	}
	fmt.Fprintf(w, "%d passed, %d failed\n", len(cases)-failed, failed)
	return failed
}

func reportCase(w io.Writer, c script.Case, explain, needsHeading bool) (passed bool) {
	passed = true
	for o := range Run(c) {
		if line := describe(o, explain); line != "" {
			if needsHeading {
				fmt.Fprintln(w, "case", c.Name)
				needsHeading = false
			}
			fmt.Fprintln(w, line)
		}
		if o.Failure != "" {
			fmt.Fprintf(w, "%s:%d: case %s: %s\n", c.File, o.Command.Line, c.Name, o.Failure)
			passed = false
		}
	}
	return passed
}

// describe returns the line to print for a command, if any. With explain, the
// lines make up the script again, with the words as comments.
func describe(o *Outcome, explain bool) string {
	c := o.Command
	if explain {
		if words := o.Explain(); words != "" {
			return fmt.Sprintf("%-13s # %s", o.Shown(), words)
		}
		return o.Shown()
	}
	if (c.Op == script.Read || c.Op == script.Out) && !c.Checked {
		return o.Shown()
	}
	return ""
}
