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

// A Holder is a pointer to a public type P that embeds an Of[T].
type Holder[P, T any] interface {
	*P
	slot() *T
}

// New returns a P that holds value.
func New[P, T any, H Holder[P, T]](value T) *P {
	holder := new(P)
	*H(holder).slot() = value
	return holder
}

// Value returns what h holds.
func Value[T any](h Of[T]) T { return h.value }
