package window_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/menu"
	"github.com/retro/retro/internal/gui/window"
)

// TestMenuChooses is here for the sake of the fake monitor.
func TestMenuChooses(t *testing.T) {
	click := func(y float64) []host.Event {
		return []host.Event{{Kind: host.MouseDown, X: 50, Y: y}, {Kind: host.MouseUp, X: 50, Y: y}}
	}
	for _, tt := range []struct {
		keys   string
		events []host.Event
		want   string
	}{
		{"down down enter", nil, "a2"},
		{"up space", nil, "c9"},
		{"right right down left kpenter", nil, "c0"},
		{"b b enter", nil, "b1"},
		{"f1 down enter", nil, "a1"},
		{"", click(64), "a0"},
		{"end", click(330), "c9"}, // the list has scrolled
		{"", click(5), ""},
		{"f1", click(64), ""},                // only closes the list of keys
		{"", []host.Event{click(70)[1]}, ""}, // a button that went down elsewhere
		{"", []host.Event{{Kind: host.Scroll, Wheel: -1.5}, {Kind: host.Scroll, Wheel: -1.5}, {Kind: host.PadChange, Pad: host.Pad{Buttons: host.PadA}}}, "a3"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var entries []menu.Entry
			var opened []string
			for i := range 30 {
				name := fmt.Sprintf("%c%d", 'a'+i/10, i%10)
				entries = append(entries, menu.Entry{Section: name[:1], Name: name, Open: func() (window.Scene, error) {
					opened = append(opened, name)
					return nil, errors.New("the menu shows this, and goes on")
				}})
			}
			m := window.ShowOnFake(t, 0, menu.New(entries))
			for key := range strings.FieldsSeq(tt.keys) {
				m.Press(key)
			}
			m.Send(tt.events...)
			m.Press("esc")
			if m.Finish(t); !slices.Equal(opened, strings.Fields(tt.want)) {
				t.Errorf("%q and %d events opened %v, want %q", tt.keys, len(tt.events), opened, tt.want)
			}
		})
	}
}
