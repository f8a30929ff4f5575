package drive

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// windowsNames returns the short names that Windows 95 would give the long ones in a directory, such as
// OLDMIL~1.MUS. Windows numbers them as they are made, and unpacking a ZIP usually makes them in order of name.
func windowsNames(nodes []*node, taken map[Name]bool) map[Name]*node {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return n.long == "" && !strings.Contains(path.Base(n.place), " ") })
	slices.SortStableFunc(nodes, func(a, b *node) int { return strings.Compare(fold(a.place), fold(b.place)) })
	names, counts := map[Name]*node{}, map[Name]int{}
	for _, n := range nodes {
		first := windowsName(path.Base(n.place), 1)
		for {
			counts[first]++
			if name := windowsName(path.Base(n.place), counts[first]); !taken[name] && names[name] == nil {
				names[name] = n
				break
			}
		}
	}
	return names
}

func windowsName(hostName string, number int) Name {
	plain := func(r rune) rune {
		if r == ' ' || r == '.' {
			return -1
		}
		if _, ok := cutName(string(r)); !ok {
			return '_'
		}
		return r
	}
	extension, mark := path.Ext(hostName), "~"+strconv.Itoa(number)
	stem := []rune(strings.Map(plain, strings.TrimSuffix(hostName, extension)))
	name, _ := cutName(string(stem[:min(len(stem), max(0, baseLength-len(mark)))]) + mark + "." + strings.Map(plain, extension))
	return name
}
