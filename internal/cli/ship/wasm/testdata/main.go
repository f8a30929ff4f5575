// This program walks the mazes that the test writes beside it, and leaves and
// comes back to their functions in every way that Go has.
package main

import "runtime"

var (
	none *uint32
	kept []*uint32
)

func main() {
	sums := make([]chan uint32, len(mazes))
	for i, maze := range mazes {
		sums[i] = make(chan uint32)
		go func() {
			sum := uint32(i)
			for range 20 {
				sum = maze(sum, 200)
			}
			sums[i] <- sum
		}()
	}
	for _, sum := range sums {
		println(<-sum)
	}
}

// deep makes the stack grow, and so move.
func deep(x, n uint32) uint32 {
	var frame [50]uint32
	if frame[x%50] = x; n == 0 {
		return x
	}
	return deep(x+1, n-1) ^ frame[n%50]
}

func collect(x uint32) {
	if kept = append(kept, &x); len(kept)%512 == 0 {
		runtime.GC()
	}
}

// survive meets each kind of panic, or none.
func survive(x uint32) (y uint32) {
	for range x % 3 {
		defer func() { y *= 3 }()
	}
	defer func() {
		if runtime.Gosched(); recover() != nil {
			y += x
		}
	}()
	y = 1
	switch x >> 8 % 6 {
	case 0:
		y = *none
	case 1:
		y = []uint32{1, 2}[x|2]
	case 2:
		y /= x >> 8 % 6 &^ 2
	case 3:
		y <<= int32(x | 1<<31)
	case 4:
		panic(x)
	}
	return y + 7
}
