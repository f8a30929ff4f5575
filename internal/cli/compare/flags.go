package compare

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/keyscript"
)

func (c *comparison) addFlags(cmd *cobra.Command) {
	flags, grid := cmd.Flags(), &c.plan.Grid
	flags.SortFlags = false
	// shaping adds a flag that the report must repeat.
	shaping := func(name, about string, set func(string) error) {
		flags.Func(name, about, func(text string) error {
			c.typed = append(c.typed, "--"+name, text)
			return set(text)
		})
	}
	shaping("pacing", `a `+"`LIST`"+` of methods from "retro list pacing"`, listInto(&grid.Methods, c.parseMethod))
	shaping("clock", "a `LIST` of clocks (each method's own)", listInto(&grid.Clocks, config.ParseClock))
	shaping("machine", "a `LIST` of "+strings.Join(machine.ModelNames(), ", ")+" or your own", listInto(&c.machines, func(name string) (string, error) { return name, nil }))
	shaping("mhz", "a `LIST` of CPU clocks (each machine's own)", listInto(&grid.MHz, config.ParseMHz))
	shaping("divisor", "a `LIST` of timer divisors, 2 to 65536 (65536)", listInto(&grid.Divisors, parseListedDivisor))
	shaping("hz", "or a `LIST` of tick rates", listInto(&grid.Divisors, config.ParseHz))
	shaping("bios-clock", "a `LIST` of kept, fast or stopped (kept)", listInto(&grid.BIOSClocks, config.ParseBIOSClock))
	shaping("work", "a frame's whole cost, as a `TIME` such as 70ms (what the machine takes)",
		durationInto(&c.plan.Work, lab.MaxWork, "70ms"))
	shaping("rate", "the sprite's intended `PIXELS` a second (200)", func(text string) (err error) {
		if c.plan.Rate, err = strconv.Atoi(strings.TrimSpace(text)); err != nil {
			return fmt.Errorf("%.40q is not a whole number of pixels a second: use one from 0 to %d", text, lab.MaxRate)
		}
		return nil
	})
	shaping("for", "run each for this much emulated `TIME` (10s; a window stays open)", durationInto(&c.plan.For, lab.MaxFor, "10s"))
	if c.programs != nil {
		shaping("game", "run a sample `GAME` in place of the lab's sprite", c.setGame)
		shaping("video", "the `CARD` in every machine, for a DOS program: vga or cga (vga)", c.card.Set)
		shaping("program", command.ProgramHelp, func(name string) error {
			c.member = name
			return nil
		})
	}
	shaping("keys", "play a `SCRIPT` of keys to a game or DOS program (1s:space,2s:+left), or a file of them", command.KeysInto(&c.plan.Keys, &c.job.KeysFile))
	shaping("time-key", "time a game or DOS program's answer to one `KEY`, such as 2s:left", c.setTimedKey)
	flags.BoolVar(&c.headless, "headless", false, "print a table, and open no window; the next three imply it")
	flags.BoolVar(&c.json, "json", false, "print the rows and conclusions as JSON")
	c.csv.register(cmd, "csv", "write the rows to `FILE`")
	c.page.register(cmd, "report", "write a page of charts to `FILE`, as HTML")
	c.screenshot.register(cmd, "screenshot", "save the window's last picture in `FILE`, as a PNG; works with no window too")
	c.job.Settings.RegisterWindow(flags)
	for _, silent := range []string{"volume", "mute"} { // several machines at once make no sound
		_ = flags.MarkHidden(silent)
	}
}

func (f *outputFile) register(cmd *cobra.Command, flag, about string) {
	f.flag = flag
	command.FileFlag(cmd, &f.path, flag, about)
}

func (c *comparison) setGame(name string) error {
	game, err := c.programs.FindGame(name)
	c.plan.Program = &game
	return err
}

func (c *comparison) setTimedKey(text string) error {
	script, err := keyscript.Parse(text)
	if err != nil {
		return err
	}
	if len(script) == 0 || !script[0].Down || slices.ContainsFunc(script[1:], func(s keyscript.Step) bool { return s.Down }) {
		return errors.New("give one key and its time, as in 2s:left; the keys that lead up to it go in --keys")
	}
	c.plan.TimedKey = &script[0]
	return nil
}

// listInto returns a flag's setter that adds each of its comma-separated values to a list.
func listInto[T any](list *[]T, parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		before := len(*list)
		for word := range strings.SplitSeq(text, ",") {
			if word = strings.TrimSpace(word); word == "" {
				continue
			}
			value, err := parse(word)
			if err != nil {
				return err
			}
			*list = append(*list, value)
		}
		if len(*list) == before {
			return errors.New("the list is empty: give one value, or several with commas between them")
		}
		return nil
	}
}

// durationInto returns a flag's setter for a time from lab.MinTime up to most.
func durationInto(d *time.Duration, most time.Duration, example string) func(string) error {
	return func(text string) (err error) {
		if *d, err = config.ParseDuration(text); err != nil || *d < lab.MinTime || *d > most {
			return fmt.Errorf("%.40q is not a length of time from 1us to %s: write one with its unit, like %s", text, clock.Span(most), example)
		}
		return nil
	}
}

// parseListedDivisor refuses a hidden 0, which is what "10,000" would leave.
func parseListedDivisor(word string) (clock.Divisor, error) {
	if len(word) == 3 && word[0] == '0' && word[1] != 'x' {
		return 0, fmt.Errorf("%q looks like the end of a longer number: a comma parts two divisors here, so leave it out", word)
	}
	return config.ParseDivisor(word)
}

// args returns the arguments that shape the result, with each flag as --name=value.
func (c *comparison) args() []string {
	args := slices.Clone(c.typed)
	for i := len(args) % 2; i < len(args); i++ {
		args = slices.Replace(args, i, i+2, args[i]+"="+args[i+1])
	}
	return args
}

// commandLine returns a shell command that writes the same report.
func (c *comparison) commandLine(cmd *cobra.Command) string {
	words := slices.Concat(strings.Fields(cmd.CommandPath()), c.typed, []string{"--report", c.page.path})
	if path := c.job.Settings.Path; path != "" && slices.ContainsFunc(c.plan.Grid.Models, config.IsOwn) {
		words = append(words, "--config", path)
	}
	return command.Line(words)
}
