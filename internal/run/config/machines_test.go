package config

import (
	"fmt"
	"strings"
	"testing"

	"github.com/retro/retro/internal/run"
)

const turbo = "[machines.turbo]\nbase = \"xt\"\nmhz = 10\n"

func TestEveryWayToWriteAMachine(t *testing.T) {
	for _, text := range []string{
		turbo + "[machine]\nmodel = \"turbo\"",
		"machine = TURBO\n[Machines.Turbo]\nMHz = 10 MHz\nBase: PC/XT",
		"machine = turbo\n[machines]\nturbo = { base = \"xt\", mhz = 10 }",
		"machines.turbo.base = \"xt\"\n[sound]\nmachines.turbo.mhz = 10\nmachine.model = \"turbo\"",
		"[machines.\"Turbo XT 4.77\"]\nbase = \"xt\"\n[machines.turbo]\nbase = \"turbo-xt-4.77\"\nmhz = 10\nmachine.model = \"turbo\"",
	} {
		file, err := parse("f", text)
		m := Layers{file: file}.Over(Defaults(run.Defaults())).Machine.Model
		if err != nil || !strings.EqualFold(m.Name, "turbo") || m.Hz != 10e6 || m.AT {
			t.Errorf("%q gave %+v, %v", text, m, err)
		}
	}
}

func TestEachPartIsFittedWhateverTheOrder(t *testing.T) {
	file, err := parse("f", "[machines.a]\nwait_states = 3\ncache = off\ncard_bits = 16\ncard_read_ns = 50 ns\ncard_write_ns = 40\n"+
		"port_ns = 800\ncpu = \"i80386SX\"\nbase = 286")
	if err != nil {
		t.Fatal(err)
	}
	m, _ := file.models().Find("a")
	if got := fmt.Sprint(m.CPU, m.BusBits, m.WaitStates, m.Cache, m.Port, m.Card); got != "386 16 3 false 800000 {16 50000 40000}" {
		t.Errorf("got %s", got)
	}
}

func TestAnImpossibleMachineGetsItsLineAndTheRange(t *testing.T) {
	var many string
	for i := range mostMachines + 1 {
		many += fmt.Sprintf("machines.m%d.base = 286\n", i)
	}
	for text, want := range map[string]string{
		"[machines.a]\nbase = 386\nmhz = 0":    "f:3: a CPU clock of 0 MHz is out of range: use 1 to 10000",
		turbo + "cpu = \"z80\"":                `f:4: there is no CPU "z80": use 8088, 8086, 286, 386, 486 or pentium`,
		turbo + "cpu = 80386":                  "f:4: an XT's board does not take the 386: use 8088 or 8086",
		turbo + "wait_states = 16":             "f:4: 16 wait states is out of range: use 0 to 15",
		turbo + "wait_states = few":            `f:4: wait_states "few" is not a whole number`,
		turbo + "bus_bits = 16":                "f:4: a bus of 16 bits is out of range for the 8088: use 8",
		turbo + "card_bits = 16":               "f:4: a card of 16 bits is out of range for an XT's board: use 8",
		turbo + "port_ns = 0":                  "f:4: the time of a port access is out of range: use 100 to 10000 ns",
		turbo + "card_write_ns = 0":            "f:4: the card's time for an access is out of range: use 10 to 10000 ns",
		"\n[machines.a]\nmhz = 8":              "f:2: the machine a has no base",
		"[machines.a]\nbase = \"pentum\"":      `f:2: unknown machine "pentum": did you mean "pentium"?`,
		"[machines.a]\nbase = \"a\"":           `f:2: unknown machine "a"`,
		"[machines.80386]":                     `f:1: the name "80386" is taken`,
		"[machines.auto]":                      `f:1: the name "auto" is taken`,
		"[machines.\"a,b\"]":                   `f:1: "a,b" cannot name a machine`,
		"[machines.\"-a\"]":                    `f:1: "-a" cannot name a machine`,
		"[machines]\nbase = 386":               `f:2: "base" belongs to no machine`,
		"[machine.a]":                          "write [machines.a]",
		turbo + "mhz = 8":                      "f:4: mhz of turbo is set to \"8\" here and to \"10\" on line 3",
		turbo + "bsae = 8":                     `f:4: unknown key "bsae": did you mean "base"?`,
		turbo + "model = \"turbo\"":            "f:4: model is no part of the machine turbo: move it under [machine]",
		turbo + "[machine]\nmodel = \"trubo\"": `f:5: unknown machine "trubo": did you mean "turbo"?`,
		many:                                   "f:33: that is more than 32 machines",
	} {
		if _, err := parse("f", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gave %v, want %s", text, err, want)
		}
	}
}

func TestAnEditReachesTheMachineInUse(t *testing.T) {
	defaults := Defaults(run.Defaults())
	layers := Layers{}.edit("f", turbo).Layers
	running := defaults // as F5 would leave it
	running.Machine.Model, _ = layers.Models().Find("turbo")

	edit := layers.edit("f", strings.Replace(turbo, "10", "8", 1))
	if got := edit.Apply(running, defaults).Machine.Model; got.Hz != 8e6 || edit.Describe(defaults) != "machine turbo at 8 MHz" {
		t.Errorf("%q gave %+v", edit.Describe(defaults), got)
	}
	if got := edit.Apply(defaults, defaults); got != defaults {
		t.Errorf("another machine became %+v", got.Machine.Model)
	}
	layers.flags = layer{modelKey: {text: "turbo", source: "--machine"}}
	if err := layers.edit("f", "").Err; err == nil || !strings.HasPrefix(err.Error(), `--machine: unknown machine "turbo"`) {
		t.Errorf("taking out the machine that a flag names gave %v", err)
	}
}
