package dos

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/retro/retro/internal/check"
	"github.com/retro/retro/internal/game/handle"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/symbols"
	"github.com/retro/retro/runtime"
)

// CheckOptions say how [Check] plays a program. The zero value is what "retro check" does with no flags.
type CheckOptions struct {
	// Keys is a script, as for [runtime.Machine.PlayKeys], with times from power-on.
	Keys string
	// Length is how long it plays before it is sent Esc. Zero means until 25 s after the last key.
	Length time.Duration
	// Machines are those to try, each with its clock and cards. Nil means all, and a Pentium at 1000 MHz.
	Machines []runtime.Config
	// Ignore names rules that are not to be reported, such as "midnight".
	Ignore []string
}

// A Finding is a timing bug.
type Finding struct {
	Rule    string // such as "no-eoi"
	Address string // of the instruction, as "0800:012F"
	Symbol  string // the same by name, if a map or a NASM listing lies beside the program
	Machine string
	At      time.Duration // since power-on
	Message string        // what goes wrong
	Cure    string
	Command string // of retro's, that shows it

	heading string
}

// String returns all of that as a few lines.
func (f Finding) String() string {
	return fmt.Sprintf("%s\n%s\nCure: %s\nSee it: %s", f.heading, f.Message, f.Cure, f.Command)
}

// Check looks for timing bugs as "retro check" does, and takes a few seconds.
// It fails if the options are wrong, or if no machine can run the program.
func Check(ctx context.Context, program *runtime.Executable, options CheckOptions) ([]Finding, error) {
	if program == nil || *handle.Slot(program) == nil {
		return nil, errors.New("dos.Check needs a program from dos.Load")
	}
	p := **handle.Slot(program)
	o, err := options.over(p)
	if err != nil {
		return nil, err
	}
	report, err := check.Run(ctx, p, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.Name, err)
	}
	report.SetCommands(func(verb string, flags []string) string {
		words := append([]string{"retro", verb, p.Name}, flags...)
		if len(p.Args) > 0 {
			words = append(append(words, "--"), p.Args...)
		}
		return strings.Join(words, " ")
	})
	var findings []Finding
	for _, f := range report.Findings {
		found := Finding{string(f.Rule), f.Address, "", f.Machine, f.At, f.Message, f.Cure, f.Command, f.Heading()}
		if f.Symbol != nil {
			found.Symbol = *f.Symbol
		}
		findings = append(findings, found)
	}
	return findings, nil
}

func (c CheckOptions) over(p run.Program) (o check.Options, err error) {
	o.Length = c.Length
	o.Keys, err = keyscript.Parse(c.Keys)
	if err != nil {
		return o, err
	}
	for _, config := range c.Machines {
		on, err := run.GameConfig(config).Over(p)
		if err != nil {
			return o, err
		}
		o.Models = append(o.Models, on.Defaults.Model)
	}
	for _, name := range c.Ignore {
		rule, err := check.ParseRule(name)
		if err != nil {
			return o, err
		}
		o.Ignore = append(o.Ignore, rule)
	}
	p.Path = p.Name // it is no built-in example, so it may have a map beside it
	o.Symbols, err = symbols.Load(nil, p, "")
	return o, err
}
