package cli

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run/config"
)

// A rate is what a divisor gives. The last three are null unless a rate was asked for.
type rate struct {
	Divisor     clock.Divisor `json:"divisor"`
	TickHz      float64       `json:"tick_hz"`
	PeriodMS    float64       `json:"period_ms"`
	RequestedHz *float64      `json:"requested_hz"`
	ErrorPPM    *float64      `json:"error_ppm"`
	ErrorPerDay *float64      `json:"error_seconds_per_day"`
}

func rateCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "rate RATE|DIVISOR",
		Short: "Convert between a divisor and a tick rate",
		Long: `Show the divisor, rate and period for a rate or a divisor. For a rate, the error is
how far the nearest divisor misses it. A whole number with no unit is a divisor.`,
		Example: `  retro rate 60hz
  retro rate 19886
  retro rate 0x4DAE --json`,
		Args:              command.Arguments(1, 2, "a rate such as 60hz, or a divisor such as 19886"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 2 && (!config.IsRate(args[1]) || strings.ContainsAny(args[1], "0123456789")) { // "60 Hz" may come as two
				return cmd.FlagErrorFunc()(cmd, fmt.Errorf("unexpected argument %.100q", args[1]))
			}
			r, err := findRate(strings.Join(args, " "))
			if err != nil {
				return command.Usage(err)
			}
			if asJSON {
				return command.PrintJSON(cmd, r)
			}
			r.print(cmd)
			if r.RequestedHz == nil && r.Divisor > 18 && r.Divisor <= 1000 { // the rates that games use
				command.Say(cmd.ErrOrStderr(), "%d is taken as a divisor: for the rate, write %[1]dhz", r.Divisor)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as JSON")
	// To the flag parser, -5 is a flag.
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if e, ok := errors.AsType[*pflag.NotExistError](err); ok && strings.IndexAny(e.GetSpecifiedShortnames(), "0123456789") == 0 {
			if _, rateErr := findRate("-" + e.GetSpecifiedShortnames()); rateErr != nil {
				return command.Usage(rateErr)
			}
		}
		return command.FlagError(cmd, err)
	})
	return cmd
}

func findRate(text string) (rate, error) {
	divisor, err := config.ParseDivisor(text)
	if err == nil {
		return rateOf(divisor), nil
	}
	// A fraction such as 18.2 can only be a rate.
	hz, rateErr := config.ParseRate(text)
	if !config.IsRate(text) && rateErr != nil {
		return rate{}, fmt.Errorf("%.40q is neither a rate nor a divisor: write one like 60hz or 19886", text)
	}
	if !config.IsRate(text) && hz == math.Trunc(hz) {
		return rate{}, err
	}
	if divisor, err = config.ParseHz(text); err != nil {
		return rate{}, err
	}
	r := rateOf(divisor)
	miss := r.TickHz/hz - 1
	r.RequestedHz, r.ErrorPPM, r.ErrorPerDay = &hz, new(miss*1e6), new(miss*24*60*60)
	return r, nil
}

func rateOf(d clock.Divisor) rate { return rate{Divisor: d, TickHz: d.Hz(), PeriodMS: 1000 / d.Hz()} }

func (r rate) print(cmd *cobra.Command) {
	w := command.Columns(cmd.OutOrStdout())
	written := ""
	if r.Divisor == clock.DefaultDivisor {
		written = ", written to the chip as 0"
	}
	fmt.Fprintf(w, "Divisor\t%d (0x%04X)%s\n", r.Divisor, int(r.Divisor), written)
	fmt.Fprintf(w, "Rate\t%.4f Hz\n", r.TickHz)
	fmt.Fprintf(w, "Period\t%.6f ms\n", r.PeriodMS)
	if r.RequestedHz != nil {
		drift := "gains"
		if *r.ErrorPerDay < 0 {
			drift = "loses"
		}
		fmt.Fprintf(w, "Error\t%+.1f ppm: a clock that takes it for %g Hz %s %.2f s a day\n",
			*r.ErrorPPM, *r.RequestedHz, drift, math.Abs(*r.ErrorPerDay))
	}
	_ = w.Flush() // command.Main reports a failed write
}
