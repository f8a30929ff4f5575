package menu

import (
	"slices"

	"github.com/retro/retro/internal/gui/host"
)

// openField lists the entries, for a screen reader, or a screen too small for the menu's own list.
const openField = "open"

func (m *Menu) Describe(c *host.Controls) {
	list := host.Field{Name: openField, Label: "Start", Unset: "choose"}
	for _, e := range m.entries {
		list.Choices = append(list.Choices, host.Choice{Value: e.Name, Group: e.Section})
	}
	c.Fields, c.Caption = append(c.Fields, list), m.entries[m.chosen].Name+"\n"+m.entries[m.chosen].About
	if m.Settings != nil {
		m.Settings.Describe(c)
		c.Command = slices.Insert(c.Command, 0, m.Command...)
	}
}

func (m *Menu) Set(name, text string) error {
	if name != openField && m.Settings != nil {
		m.dropPreview()
		return m.Settings.Set(name, text)
	}
	if i := slices.IndexFunc(m.entries, func(e Entry) bool { return e.Name == text }); name == openField && i != none {
		m.choose(i)
		m.open()
	}
	return nil
}
