package drive

import "slices"

// Release1 hides what the first release could give no name: a file that DOS
// cannot spell, and all but one of those that it cuts to the same name.
type Release1 struct{ Host }

// List lists the rest.
func (r Release1) List(layer Layer, dir string) ([]HostEntry, error) {
	entries, err := r.Host.List(layer, dir)
	taken := map[Name]bool{}
	entries = slices.SortedFunc(slices.Values(entries), func(a, b HostEntry) int { return shortestFirst(a.Name, b.Name) })
	return slices.DeleteFunc(entries, func(e HostEntry) bool {
		name, ok := cutName(e.Name)
		hidden := !ok || taken[name]
		taken[name] = ok || taken[name]
		return hidden
	}), err
}
