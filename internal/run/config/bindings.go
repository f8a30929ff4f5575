package config

import (
	"fmt"
	"slices"

	"github.com/retro/retro/internal/run/config/action"
)

// bindingsSection holds a setting for each of the window's actions. None has a flag.
const bindingsSection = "keys"

func bindings() (all []*key) {
	for a := range action.All {
		info := a.Info()
		all = append(all, &key{name: bindingsSection + "." + info.Name, about: info.Label, example: quoted(info.Default), field: field{
			set: func(c *Config, text string) error {
				chords, err := action.ParseKeys(text)
				if err == nil {
					c.Keys.Bind(a, chords)
				}
				return err
			},
			get:  func(c Config) string { return quoted(c.Keys[a].String()) },
			take: func(to, from *Config) { to.Keys = from.Keys }, // one action may have taken another's key
		}})
	}
	return all
}

// checkBindings refuses a file that gives one key to two actions of the same scene.
func (l layer) checkBindings() error {
	entryOf := func(a action.Action) entry { return l[bindingsSection+"."+a.Info().Name] }
	for a := range action.All {
		for b := range action.All {
			first, second := entryOf(a), entryOf(b)
			if first.key == nil || second.key == nil || !a.Meets(b) || first.line > second.line {
				continue
			}
			mine, _ := action.ParseKeys(first.text) // both were checked as they were read
			theirs, _ := action.ParseKeys(second.text)
			for _, c := range mine.List() {
				if slices.Contains(theirs.List(), c) {
					return fmt.Errorf("%s: %v is given to %s here and to %s on line %d: change one of them",
						second.source, c, second.key.word(), first.key.word(), first.line)
				}
			}
		}
	}
	return nil
}
