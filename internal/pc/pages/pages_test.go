package pages

import (
	"bytes"
	"testing"
)

func TestImagesKeepTheirMomentAndShareTheRest(t *testing.T) {
	mem := bytes.Repeat([]byte{1, 2, 3}, pageSize+5) // three pages and a bit
	before := bytes.Clone(mem)
	first := Capture(mem, Image{})
	mem[pageSize] = 9
	second := Capture(mem, first)
	if !bytes.Equal(first.Bytes(), before) || !bytes.Equal(second.Bytes(), mem) {
		t.Error("an image differs from the memory that it was made from")
	}
	for i, want := range []bool{true, false, true, true} {
		if got := first.pages[i] == second.pages[i]; got != want {
			t.Errorf("page %d: shared is %v, want %v", i, got, want)
		}
	}
	for _, other := range [][]byte{nil, mem[:10], append(bytes.Clone(mem), before...)} {
		if !bytes.Equal(Capture(other, second).Bytes(), other) {
			t.Errorf("%d bytes came out wrong after an image of another size", len(other))
		}
	}
}

func TestWordsShowADifferenceInAnyByte(t *testing.T) {
	var p, q page
	for i := range p {
		p[i] = 1
		if p.equalByWords(&q) {
			t.Fatalf("a difference in byte %d is missed", i)
		}
		q[i] = 1
		if !p.equalByWords(&q) {
			t.Fatalf("pages with %d bytes set alike are said to differ", i+1)
		}
	}
}
