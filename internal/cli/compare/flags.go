package compare

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/keyscript"
)

func (c *comparison) addFlags(cmd *cobra.Command) {
	flags, grid := cmd.Flags(), &c.plan.Grid
	flags.SortFlags = false
	// shaping adds a flag that a report and a link must repeat. Those in the plan's own Flags need no such note.
	shaping := func(name, about string, set func(string) error) {
		flags.Func(name, about, func(text string) error {
			c.typed = append(c.typed, lab.Flag{Name: name, Value: text})
			return set(text)
		})
	}
	shaping("pacing", `a `+"`LIST`"+` of methods from "retro list pacing"`, listInto(&grid.Methods, "methods", c.parseMethod))
	shaping("clock", "a `LIST` of clocks (each method's own)", listInto(&grid.Clocks, "clocks", config.ParseClock))
	flags.Func("machine", "a `LIST` of "+strings.Join(machine.ModelNames(), ", ")+" or your own", listInto(&c.machines, "machines", func(name string) (string, error) { return name, nil }))
	flags.Func("mhz", "a `LIST` of CPU clocks (each machine's own)", listInto(&grid.MHz, "CPU clocks", config.ParseMHz))
	flags.Func("divisor", "a `LIST` of timer divisors, 2 to 65536 (65536)", listInto(&grid.Divisors, "divisors", config.ParseDivisor))
	flags.Func("hz", "or a `LIST` of tick rates", listInto(&grid.Divisors, "rates", config.ParseHz))
	shaping("bios-clock", "a `LIST` of kept, fast or stopped (kept)", listInto(&grid.BIOSClocks, "choices", config.ParseBIOSClock))
	shaping("work", "a frame's whole cost, as a `TIME` such as 70ms (what the machine takes)",
		durationInto(&c.plan.Work, lab.MaxWork, "70ms"))
	flags.Func("load", "add `N` instructions to each frame, as a race's L key does (0)", wholeInto(&c.plan.Load, lab.MaxLoad, "instructions"))
	shaping("rate", "the sprite's intended `PIXELS` a second (200)", wholeInto(&c.plan.Rate, lab.MaxRate, "pixels a second"))
	shaping("for", "run each for this much emulated `TIME` (10s; a window stays open)", durationInto(&c.plan.For, lab.MaxFor, "10s"))
	if c.programs != nil {
		shaping("game", "run a sample `GAME` in place of the lab's sprite", c.setGame)
		shaping("video", "the `CARD` in every machine, for a DOS program: vga or cga (vga)", c.cards.SetVideo)
		shaping("sound", command.SoundUsage, c.setSound)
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

func (c *comparison) setSound(text string) error {
	card, err := config.ParseSound(text)
	c.plan.Sound = &card
	return err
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
func listInto[T any](list *[]T, plural string, parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		values, err := typed.List(text, plural, parse)
		*list = append(*list, values...)
		return err
	}
}

// wholeInto returns a flag's setter for a count. The plan checks its range.
func wholeInto(n *int, most int, unit string) func(string) error {
	return func(text string) error {
		whole, err := typed.Whole(text)
		if err != nil {
			return fmt.Errorf("%.40q %w: use 0 to %d %s", text, err, most, unit)
		}
		*n = int(whole)
		return nil
	}
}

// durationInto returns a flag's setter for a time from lab.MinTime up to most.
func durationInto(d *time.Duration, most time.Duration, example string) func(string) error {
	return func(text string) (err error) {
		if *d, err = typed.Duration(text); err != nil || *d < lab.MinTime || *d > most {
			return fmt.Errorf("%.40q is not a length of time from 1us to %s: write one with its unit, like %s", text, clock.Span(most), example)
		}
		return nil
	}
}

// commandLine returns a shell command that writes the same report.
func (c *comparison) commandLine(cmd *cobra.Command) string {
	words := strings.Fields(cmd.CommandPath())
	if c.subject != "" {
		words = append(words, c.subject)
	}
	for _, f := range slices.Concat(c.typed, c.plan.Flags(), []lab.Flag{{Name: "report", Value: c.page.path}}) {
		words = append(words, "--"+f.Name, f.Value)
	}
	if path := c.job.Settings.Path; path != "" && slices.ContainsFunc(c.plan.Grid.Models, config.IsOwn) {
		words = append(words, "--config", path)
	}
	return command.Line(words)
}
