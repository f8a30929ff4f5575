package drive

import (
	"cmp"
	"io"
	"math"
	"path"
	"slices"
	"strings"
	"sync"
)

const (
	maxListed = 1 << 20  // of the host's names; links can make a folder endless
	maxKept   = 64 << 20 // bytes of the host's files; the rest are read anew each time
)

// A base is the host's files as they were before the run, read when first
// needed. A drive and all its copies share it.
type base struct {
	host Host

	mu       sync.Mutex
	listings map[*origin]*listing
	contents map[*origin][]byte
	shown    map[*origin]bool // the host's answers
	counts   map[*origin]int
	listed   int
	kept     int64
	live     *Drive // the one whose changes reach the host
}

// An origin is a file or a directory of the host's.
type origin struct {
	in    [Saved + 1]string // its path in each layer that has it
	size  int64
	fresh bool // see HostEntry; of the saved layer
}

func (o *origin) layer() Layer {
	if o.in[Saved] != "" {
		return Saved
	}
	return Shipped
}

// A listing is a directory of the host's under DOS's names. It never changes.
type listing struct {
	nodes   []*node          // sorted by name
	long    map[string]*node // by longName
	windows map[Name]*node   // by the other name that each long one answers to
}

func (l *listing) search(name Name) (int, bool) {
	return slices.BinarySearchFunc(l.nodes, name, func(n *node, name Name) int { return n.Name.compare(name) })
}

func (b *base) list(dir *node) *listing {
	if dir.origin == nil {
		return new(listing)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.listings[dir.origin] == nil {
		b.listings[dir.origin] = newListing(dir, b.merge(dir))
	}
	return b.listings[dir.origin]
}

// shows reports whether the program may see a listed node, which may be nil.
func (b *base) shows(n *node) bool {
	if n == nil {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, asked := b.shown[n.origin]; !asked {
		b.shown[n.origin] = b.host.Shows(Sighting{n.Name, n.origin.in})
	}
	return b.shown[n.origin]
}

// answer returns what the host has said of a listed node, and does not ask it.
func (b *base) answer(n *node) (shown, asked bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	shown, asked = b.shown[n.origin]
	return shown, asked
}

// count returns how many entries the host has in a directory.
func (b *base) count(dir *node, listed int) int {
	if dir.origin == nil || dir.origin.in[dir.origin.layer()] == "" {
		return 0
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, asked := b.counts[dir.origin]; !asked {
		b.counts[dir.origin] = b.host.Count(dir.path, listed)
	}
	return b.counts[dir.origin]
}

// withLongName returns what has a longName in a directory, or nil.
func (b *base) withLongName(dir *node, long string) *node {
	if n := b.list(dir).long[long]; b.shows(n) {
		return n
	}
	return nil
}

// merge lays a saved directory over a shipped one. Names pair up in any letter case.
func (b *base) merge(dir *node) (nodes []*node) {
	exact, folded := map[string]*node{}, map[string]*node{}
	for layer, at := range dir.origin.in {
		for _, e := range b.entries(Layer(layer), at) {
			n := cmp.Or(exact[e.Name], folded[fold(e.Name)])
			if Layer(layer) == Shipped || n == nil || n.onHost {
				n = &node{origin: new(origin)}
				nodes, exact[e.Name], folded[fold(e.Name)] = append(nodes, n), n, cmp.Or(folded[fold(e.Name)], n)
			}
			if n.isDir() != e.Dir {
				*n.origin = origin{}
			}
			n.place, n.Name = path.Join(dir.place, e.Name), cmp.Or(e.Given, n.Name)
			n.take(e, Layer(layer), path.Join(at, e.Name))
			if Layer(layer) == Shipped {
				n.original = new(*n.origin)
			}
		}
	}
	return nodes
}

// take makes a node stand for what the host has at a path.
func (n *node) take(e HostEntry, layer Layer, at string) {
	n.Attributes, n.Stamp, n.Size = Archive|e.Attributes&Lasting, cmp.Or(e.Stamp, hostStamp), e.Size
	n.origin.in[layer], n.origin.size, n.origin.fresh = at, e.Size, e.Fresh
	n.inBase, n.removed, n.saving = true, e.Deleted, saving{onHost: layer == Saved, protected: e.ReadOnly}
	if e.Dir {
		n.Attributes = Directory
	} else if e.ReadOnly {
		n.Attributes |= ReadOnly
	}
}

// entries returns what DOS may see of one layer's directory, in a fixed order.
func (b *base) entries(layer Layer, dir string) []HostEntry {
	if dir == "" || b.listed > maxListed {
		return nil
	}
	entries, _ := b.host.List(layer, dir) // DOS has no way to say so; the host does
	b.listed += len(entries)
	entries = slices.DeleteFunc(slices.Clone(entries), func(e HostEntry) bool {
		return strings.HasPrefix(e.Name, ".") || strings.HasSuffix(e.Name, Unfinished) || e.Size > math.MaxInt32
	})
	slices.SortFunc(entries, func(a, b HostEntry) int { return strings.Compare(a.Name, b.Name) })
	return entries
}

// newListing names a directory's files. Each has its name as DOS cuts it, unless
// another has a better claim: one that was given it, one that needs no cutting, or else the shortest.
func newListing(dir *node, nodes []*node) *listing {
	slices.SortFunc(nodes, func(a, b *node) int { return shortestFirst(a.place, b.place) })
	l, taken := &listing{nodes: nodes, long: map[string]*node{}}, map[Name]bool{}
	for _, n := range nodes {
		taken[n.Name] = true
	}
	for _, cutting := range []bool{false, true} {
		for _, n := range nodes {
			hostName := path.Base(n.place)
			name, ok := cutName(hostName)
			if long := longName(hostName); long != "" {
				n.long, l.long[long] = long, cmp.Or(l.long[long], n)
			}
			if ok && n.Name == (Name{}) && !taken[name] && cutting == (n.long != "") {
				n.Name, taken[name] = name, true
			}
		}
	}
	for _, n := range nodes {
		if n.Name == (Name{}) {
			n.Name = alias(path.Base(n.place), func(name Name) bool { return taken[name] })
		}
		n.path, taken[n.Name] = dir.pathOf(n.Name), true
	}
	l.windows = windowsNames(nodes, taken)
	slices.SortFunc(nodes, func(a, b *node) int { return a.Name.compare(b.Name) })
	return l
}

func shortestFirst(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// content returns a file's bytes, which nobody may change. A file for which
// there is no room is only tried, and gives nil, unless it must be had.
func (b *base) content(o *origin, must bool) ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if data, ok := b.contents[o]; ok {
		return data, nil
	}
	if !must && b.kept+o.size > maxKept {
		return nil, b.readAt(o, nil, 0)
	}
	data := make([]byte, o.size)
	if err := b.readAt(o, data, 0); err != nil {
		return nil, err
	}
	if b.kept <= maxKept {
		b.contents[o], b.kept = data, b.kept+o.size
	}
	return data, nil
}

func (b *base) read(o *origin, p []byte, offset int64) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if data, ok := b.contents[o]; ok {
		copy(p, data[offset:])
		return nil
	}
	return b.readAt(o, p, offset)
}

func (b *base) readAt(o *origin, p []byte, offset int64) error {
	file, err := b.host.Open(o.layer(), o.in[o.layer()])
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	from := io.Reader(file)
	if at, ok := file.(io.ReaderAt); ok {
		from = io.NewSectionReader(at, offset, int64(len(p)))
	} else if _, err = io.CopyN(io.Discard, file, offset); err != nil {
		return err
	}
	_, err = io.ReadFull(from, p)
	return err
}
