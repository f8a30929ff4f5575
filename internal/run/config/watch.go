package config

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/pc/board"
)

// An Edit is a save of the config file during a run.
type Edit struct {
	// Layers is the user's settings from now on. After a bad edit they are as they were.
	Layers Layers
	// Err is one line on what is wrong with the file.
	Err error

	changed   []*key
	redefined Models // the user's machines that are new, or not as they were
}

// Apply returns a running game's settings with the keys that the edit changed, and no others.
// One that was taken out of the file goes back to its flag, or to the game's defaults.
func (e Edit) Apply(running, defaults Config) Config {
	saved := e.Layers.Over(defaults)
	if model, err := e.redefined.Find(running.Machine.Model.Name); err == nil && IsOwn(running.Machine.Model) {
		if running.Machine.Model = model; model.Name == saved.Machine.Model.Name {
			takeModel(&running, &saved) // with any clock that is laid over it
		}
	}
	for _, k := range e.changed {
		if k.take != nil {
			k.take(&running, &saved)
		}
	}
	return running
}

// Describe says what a good edit did, as "divisor 19886, volume 50". It is empty if nothing changed.
func (e Edit) Describe(defaults Config) string {
	saved := e.Layers.Over(defaults)
	var parts []string
	for _, k := range e.changed {
		part := k.word() + " " + strings.Trim(k.get(saved), `"`)
		if k.take == nil {
			part = k.word() + " changes at the next start"
		}
		parts = append(parts, part)
	}
	for _, m := range e.redefined {
		parts = append(parts, fmt.Sprintf("machine %s at %g MHz", m.Name, m.Hz.MHz()))
	}
	return strings.Join(parts, ", ")
}

// An editor may empty the file or move it aside before it writes. So a text counts once
// it has stood from one look to the next, an empty one after many, and a missing file never.
const (
	lookEvery    = 100 * time.Millisecond
	looksAtEmpty = 10
)

// Watch reports each save until ctx ends, that of a new file in a better place included.
// The save that mends a bad edit is reported even if it changes nothing.
func (l Layers) Watch(ctx context.Context) <-chan Edit {
	edits := make(chan Edit)
	go func() {
		w := newWatcher(l)
		ticker := time.NewTicker(lookEvery)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			if edit, ok := w.look(); ok {
				select {
				case edits <- edit:
				case <-ctx.Done():
				}
			}
		}
	}()
	return edits
}

// A sighting is what one look at the file found.
type sighting struct{ path, text, problem string }

// A watcher compares texts, because two saves can share a size and a timestamp.
type watcher struct {
	layers         Layers
	reported, last sighting
	stood          int // looks since last first appeared
}

func newWatcher(l Layers) *watcher {
	return &watcher{layers: l, reported: sighting{path: l.path, text: l.text}}
}

func (w *watcher) look() (Edit, bool) {
	search := w.layers.search
	if i := slices.Index(search, w.layers.path); i >= 0 {
		search = search[:i+1]
	}
	seen := sighting{path: firstFile(w.layers.host, search)}
	// A pipe gave its text once, and to open it again would hang.
	if info, err := w.layers.host.Stat(seen.path); err != nil || !info.Mode().IsRegular() {
		w.last = sighting{}
		return Edit{}, false
	}
	var err error
	if seen.text, err = readText(w.layers.host, seen.path); err != nil {
		seen.problem = err.Error()
	}
	if w.stood++; seen != w.last {
		w.last, w.stood = seen, 0
	}
	if seen == w.reported || w.stood == 0 || seen.text == "" && w.stood < looksAtEmpty {
		return Edit{}, false
	}
	w.reported = seen
	edit := Edit{Layers: w.layers, Err: err}
	if err == nil {
		edit = w.layers.edit(seen.path, seen.text)
	}
	w.layers = edit.Layers
	return edit, true
}

func (l Layers) edit(path, text string) Edit {
	file, err := parse(path, text)
	flags := l.flags
	if err == nil {
		flags, err = flags.resolve(file.models())
	}
	if err != nil {
		return Edit{Layers: l, Err: err}
	}
	before := l.Models()
	redefined := slices.DeleteFunc(file.models(), func(m board.Model) bool { return slices.Contains(before, m) })
	var changed []*key
	edited := map[string]bool{}
	maps.Copy(edited, l.edited)
	for _, k := range table {
		// The text is compared too, because "now" means something new each time.
		was, is := l.file[k.name], file[k.name]
		if (was.key == nil) != (is.key == nil) || was.meaning != is.meaning && (was.text != is.text || was.key != is.key) {
			changed, edited[k.name] = append(changed, k), true
		}
	}
	l.path, l.text, l.file, l.flags, l.edited = path, text, file, flags, edited
	return Edit{Layers: l, changed: changed, redefined: redefined}
}
