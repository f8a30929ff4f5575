package caverns

import (
	"container/heap"
	"flag"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/retro/retro/games/internal/arcade"
)

var reroute = flag.Bool("reroute", false, "search for new routes, after a change to a map or to the rules")

// reaction is the beats for which a route holds its keys at least, so that it asks for no more than a person can do.
const reaction = 10

// TestEveryCaveCanBeFinished follows each route by the rules alone. They must give every gem, and the door.
func TestEveryCaveCanBeFinished(t *testing.T) {
	for _, c := range caves {
		if *reroute {
			writeRoute(t, c)
			continue
		}
		l, happened := newLevel(c), events(0)
		h, gems := newHero(l.entry), map[image.Point]bool{}
		for _, held := range c.route() {
			happened |= h.step(l, held)
			for cell, char := range l.Cells(boxAt(h.at)) {
				if char == gem {
					gems[cell.Min] = true
				}
			}
		}
		if happened&(died|escaped) != escaped || len(gems) != l.gems || len(l.creatures) > 64 {
			t.Errorf("%s: the route ends at %v with %d of %d gems: run this test with -reroute", c.name, h.at, len(gems), l.gems)
		}
	}
}

func writeRoute(t *testing.T, c *cave) {
	l := newLevel(c)
	var goals []image.Point
	for cell, char := range l.Cells(l.Bounds()) {
		if char == gem {
			goals = append(goals, cell.Min)
		}
	}
	fromEntry := distances(l, l.entry.Sub(image.Pt(tile/2, tile)))
	slices.SortStableFunc(goals, func(a, b image.Point) int { return fromEntry[a] - fromEntry[b] })
	goals = append(goals, l.door.Sub(image.Pt(tile/2, tile)))
	end := &node{hero: newHero(l.entry)}
	for i, goal := range goals {
		if end.taken>>i&1 == 0 {
			if end = search(l, end, goals, i); end == nil {
				t.Errorf("%s: no way to column %d, row %d", c.name, goal.X/tile+1, goal.Y/tile+1)
				return
			}
		}
	}
	var words []string
	for n, beats := end, reaction; n.from != nil; n, beats = n.from, beats+reaction {
		if n.from.from == nil || n.from.held != n.held {
			letters := strings.Map(func(r rune) rune {
				if n.held>>strings.IndexRune(routeLetters, r)&1 == 0 {
					return -1
				}
				return r
			}, routeLetters)
			words, beats = append(words, fmt.Sprint(letters, beats)), 0
		}
	}
	slices.Reverse(words)
	var text string
	for line := range slices.Chunk(words, 20) {
		text += strings.Join(line, " ") + "\n"
	}
	if err := os.WriteFile("data/"+c.file+".route", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// distances counts the cells from one to each of the others, as a bat would fly.
func distances(l *level, from image.Point) map[image.Point]int {
	steps := map[image.Point]int{from: 1}
	for queue := []image.Point{from}; len(queue) > 0; queue = queue[1:] {
		for _, way := range arcade.Ways {
			if p := queue[0].Add(way.Mul(tile)); p.In(l.Bounds()) && l.At(p) != wall && steps[p] == 0 {
				steps[p], queue = steps[queue[0]]+1, append(queue, p)
			}
		}
	}
	return steps
}

// A node is where some keys lead.
type node struct {
	hero
	from       *node
	held       buttons
	taken      uint64 // a bit for each goal
	cost, rank int
}

type frontier []*node

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].rank < f[j].rank }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(n any)        { *f = append(*f, n.(*node)) }
func (f *frontier) Pop() (n any)      { n, *f = (*f)[len(*f)-1], (*f)[:len(*f)-1]; return n }

// search finds a way to one of the goals, and on to firm ground. It is A*, over rounded states.
func search(l *level, from *node, goals []image.Point, goal int) *node {
	type state struct {
		at, speed    image.Point
		phase        int
		jumping, got bool
	}
	last := len(goals) - 1
	toGoal, toDoor := distances(l, goals[goal]), distances(l, goals[last])
	seen, open := map[state]bool{}, &frontier{from}
	for open.Len() > 0 && len(seen) < 400_000 {
		n := heap.Pop(open).(*node)
		if n.taken>>goal&1 != 0 && (goal == last || n.safe(l)) {
			return n
		}
		for _, held := range [...]buttons{0, right, left, jump, right | jump, left | jump} {
			next, alive := n.after(l, held, goals)
			got := next.taken>>goal&1 != 0
			key := state{next.at.Div(4), next.speed.Div(300), next.beat / 30 % 24, next.jumpHeld, got}
			if !alive || seen[key] || next.taken>>last&1 != 0 && goal != last {
				continue
			}
			cell := next.at.Sub(image.Pt(0, 8)).Div(tile).Mul(tile)
			ahead := toGoal[cell] + toDoor[goals[goal]]
			if got {
				ahead = toDoor[cell]
			}
			seen[key], next.rank = true, next.cost+14*ahead
			heap.Push(open, next)
		}
	}
	return nil
}

func (n *node) after(l *level, held buttons, goals []image.Point) (next *node, alive bool) {
	next = &node{hero: n.hero, from: n, held: held, taken: n.taken, cost: n.cost + reaction}
	if held != n.held {
		next.cost += 4 // a calm route makes a better demo
	}
	for range reaction {
		happened := next.step(l, held)
		if happened&died != 0 {
			return next, false
		}
		for cell, char := range l.Cells(boxAt(next.at)) {
			if char == gem || char == door && happened&escaped != 0 {
				next.taken |= 1 << slices.Index(goals, cell.Min)
			}
		}
	}
	return next, true
}

// safe reports whether the hero is on something lasting, and could stop there for a moment.
func (n *node) safe(l *level) bool {
	h := n.hero
	for range slabHolds + 2 {
		if h.step(l, 0)&died != 0 || h.airborne > 0 {
			return false
		}
	}
	return true
}
