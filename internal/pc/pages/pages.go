// Package pages keeps copies of a memory cheaply, by sharing the pages that
// have not changed from one copy to the next.
package pages

import (
	"bytes"
	"encoding/binary"
	"runtime"
	"slices"
)

const pageSize = 4096

// An Image is a copy of a memory. It never changes, so goroutines may share it.
// The zero value is the image of no memory.
type Image struct {
	pages []*page
	size  int
}

// A page at the end of a memory may be only partly used.
type page [pageSize]byte

var zeros page

// Capture copies mem. Pages that are the same in previous, or all zero, take no new space.
func Capture(mem []byte, previous Image) Image {
	img := Image{pages: make([]*page, 0, (len(mem)+pageSize-1)/pageSize), size: len(mem)}
	for part := range slices.Chunk(mem, pageSize) {
		p := &zeros
		if i := len(img.pages); i < len(previous.pages) && previous.pages[i].startsWith(part) {
			p = previous.pages[i]
		} else if !p.startsWith(part) {
			// Unlike new, Clone does not clear what it is about to fill.
			p = (*page)(slices.Grow(bytes.Clone(part), pageSize-len(part))[:pageSize])
		}
		img.pages = append(img.pages, p)
	}
	return img
}

func (p *page) startsWith(part []byte) bool {
	if runtime.GOARCH == "wasm" && len(part) == pageSize {
		return p.equalByWords((*page)(part)) // there bytes.Equal goes a byte at a time
	}
	return bytes.Equal(p[:len(part)], part)
}

func (p *page) equalByWords(q *page) bool {
	for i := 0; i <= pageSize-8; i += 8 {
		if binary.LittleEndian.Uint64(p[i:i+8]) != binary.LittleEndian.Uint64(q[i:i+8]) {
			return false
		}
	}
	return true
}

// CopyTo writes the image over the start of mem, which must be long enough.
func (img Image) CopyTo(mem []byte) {
	for i, p := range img.pages {
		copy(mem[i*pageSize:img.size], p[:])
	}
}

// Size returns the bytes that the image holds and other does not.
func (img Image) Size(other Image) int {
	const pointer = 8
	size := pointer * len(img.pages)
	for i, p := range img.pages {
		if p != &zeros && (i >= len(other.pages) || other.pages[i] != p) {
			size += pageSize
		}
	}
	return size
}

// Bytes returns the image in new memory.
func (img Image) Bytes() []byte {
	mem := make([]byte, img.size)
	img.CopyTo(mem)
	return mem
}
