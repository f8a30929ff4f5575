// Package handle lets a public type hold an internal value without exporting a
// field, a constructor or the value's type. The public type embeds an Of under a
// name of its own:
//
//	type PC struct{ state }
//	type state = handle.Of[*guest.Guest]
package handle

// An Of holds a T.
type Of[T any] struct{ value T }

func (h *Of[T]) slot() *T { return &h.value }

// A Holder is a pointer to a public type that embeds an Of[T].
type Holder[T any] interface{ slot() *T }

// Slot returns where a holder keeps its value.
func Slot[T any](holder Holder[T]) *T { return holder.slot() }

// Value returns what h holds.
func Value[T any](h Of[T]) T { return h.value }
