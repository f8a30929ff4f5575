package profile

import (
	"slices"

	"github.com/retro/retro/internal/pc/board"
)

// Programs drop return addresses, jump out of routines, borrow SP for a blit and switch tasks. So calls
// and returns are not paired off. A call is over when the stack pointer is just above its return
// address, however it got there. While the pointer is somewhere else altogether, the calls stand.

// An activation is a call in progress.
type activation struct {
	call *call
	part *call         // the routine that it has jumped to, or nil
	slot board.Address // of its return address. The first of a stack has none
}

func (a *activation) running() *call {
	if a.part != nil {
		return a.part
	}
	return a.call
}

// reach is how far above a return address the pointer may be: the address, the flags, and arguments that are dropped with them.
const reach = 32

func (a *activation) isOver(pointer board.Address) bool {
	return pointer.Segment == a.slot.Segment && pointer.Offset-1 >= a.slot.Offset && pointer.Offset-1-a.slot.Offset < reach
}

// isAbove reports whether the pointer is a little below the return address, as in the routine itself.
func (a *activation) isAbove(pointer board.Address) bool {
	const locals = 64
	return pointer.Segment == a.slot.Segment && a.slot.Offset-pointer.Offset <= locals
}

// stacks are the calls in progress of the running task, and of those that it has left.
type stacks struct {
	current []activation
	left    [][]activation
	end     func(*call)
}

const (
	deepest   = 512 // beyond which a call is taken for a jump
	mostTasks = 32
)

func (s *stacks) top() *activation { return &s.current[len(s.current)-1] }

func (s *stacks) push(c *call, slot board.Address) {
	if len(s.current) < deepest {
		s.current = append(s.current, activation{call: c, slot: slot})
	}
}

// runIn has the innermost call go on in a node: its own, or one that it has jumped to. What is left
// of a routine that has just dropped its return address is no new call.
func (s *stacks) runIn(n *node, remainder bool) {
	top := s.top()
	if top.running().node == n {
		return
	}
	if top.part != nil {
		s.end(top.part)
	}
	top.part = nil
	if top.call.node != n {
		top.part = &call{node: n, caller: top.call, counted: remainder}
	}
}

// live returns how many of a stack's calls are still in progress.
func live(stack []activation, pointer board.Address) int {
	n := len(stack)
	for i := n - 1; i > 0 && !stack[i].isAbove(pointer); i-- {
		if stack[i].isOver(pointer) {
			n = i
		}
	}
	return n
}

// unwind ends the calls that are over, and reports whether there were any.
func (s *stacks) unwind(pointer board.Address) bool {
	n := live(s.current, pointer)
	if n == len(s.current) {
		return false
	}
	s.endCalls(s.current[n:])
	s.current = s.current[:n]
	return true
}

func (s *stacks) endCalls(calls []activation) {
	for _, a := range slices.Backward(calls) {
		if a.part != nil {
			s.end(a.part)
		}
		s.end(a.call)
	}
}

// resume goes back to a task, if the pointer has just returned from one of its calls.
func (s *stacks) resume(pointer board.Address) bool {
	for i, stack := range slices.Backward(s.left) {
		if live(stack, pointer) < len(stack) {
			s.left, s.current = append(slices.Delete(s.left, i, i+1), s.current), stack
			return s.unwind(pointer)
		}
	}
	return false
}

// isElsewhere tells a return on another task's stack from a RET that only stands for a jump.
func (s *stacks) isElsewhere(pointer board.Address) bool {
	return len(s.current) > 1 && !s.top().isAbove(pointer)
}

// start leaves the running task, if there is one, for a new one.
func (s *stacks) start(first *call) {
	if len(s.left) == mostTasks {
		s.endCalls(s.left[0])
		s.left = slices.Delete(s.left, 0, 1)
	}
	if s.current != nil {
		s.left = append(s.left, s.current)
	}
	s.current = []activation{{call: first}}
}

func (s *stacks) endAll() {
	for _, stack := range append(s.left, s.current) {
		s.endCalls(stack)
	}
}
