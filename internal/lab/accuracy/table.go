package accuracy

import (
	"fmt"
	"io"
)

func (m Machine) WriteTable(w io.Writer) {
	fmt.Fprintf(w, "%s at %g MHz: the worst of %d is off by %.2f%%\n", m.Name, m.MHz, len(m.Times), m.WorstError)
	fmt.Fprintf(w, "  %-9s %8s %8s %8s  %s\n", "program", "real µs", "ours µs", "error", "what it times")
	for _, t := range m.Times {
		fmt.Fprintf(w, "  %-9s %8d %8d %+7.2f%%  %s\n", t.Program, t.Real, t.Ours, t.Error, t.About)
	}
}
