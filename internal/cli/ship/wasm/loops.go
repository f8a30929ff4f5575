package wasm

import "slices"

// A region is one block, or a loop, or the whole function.
type region struct {
	blocks  []int    // all that are in it, with its head first
	parts   []region // of a loop, in an order in which every jump goes forward or to the head
	entries []int    // the blocks at which a loop is entered, if the head is not the only one
}

// A graph gives each block's successors.
type graph [][]int

// structure finds the function's loops, and leaves out the blocks that nothing reaches.
func (f *function) structure() region {
	g, whole := make(graph, len(f.blocks)), region{}
	for i := range f.blocks {
		g[i] = f.blocks[i].successors()
		if i == 0 || f.blocks[i].resumes {
			whole.entries = append(whole.entries, i)
		}
	}
	whole.blocks = whole.entries
	whole.parts = g.split(whole.entries, whole.entries, slices.Repeat([]bool{true}, len(g)))
	return whole
}

// split returns the regions that can be reached from roots by jumps to allowed blocks.
// The blocks in entries are also entered from elsewhere.
func (g graph) split(roots, entries []int, allowed []bool) []region {
	components := g.components(roots, allowed)
	entered := make([]bool, len(g))
	for _, i := range entries {
		entered[i] = true
	}
	regions := make([]region, len(components))
	for n, blocks := range components {
		r, head := &regions[n], blocks[0]
		r.blocks = blocks
		if len(blocks) > 1 || allowed[head] && slices.Contains(g[head], head) {
			inner := make([]bool, len(g))
			for _, i := range blocks[1:] {
				inner[i] = true
				if entered[i] {
					r.entries = append(r.entries, i)
				}
			}
			r.parts = g.split(blocks[:1], r.entries, inner)
			if r.entries != nil {
				r.entries = append(r.entries, head)
				slices.Sort(r.entries)
			}
		}
		for _, i := range blocks {
			for _, next := range g[i] {
				entered[next] = true
			}
		}
	}
	return regions
}

// components returns the strongly connected components in topological order, by Tarjan's method.
// Each begins with the block at which the search entered it.
func (g graph) components(roots []int, allowed []bool) (all [][]int) {
	var stack []int
	place := make([]int, len(g)) // on the stack, from 1; beyond any such once it has left
	var visit func(i int) (lowest int)
	visit = func(i int) int {
		if place[i] != 0 {
			return place[i]
		}
		stack = append(stack, i)
		place[i] = len(stack)
		lowest := place[i]
		for _, next := range g[i] {
			if allowed[next] {
				lowest = min(lowest, visit(next))
			}
		}
		if lowest == place[i] {
			component := slices.Clone(stack[lowest-1:])
			stack, all = stack[:lowest-1], append(all, component)
			for _, member := range component {
				place[member] = len(g) + 1
			}
		}
		return lowest
	}
	for _, root := range roots {
		visit(root)
	}
	slices.Reverse(all)
	return all
}
