// Package vram lets the board's CPU store into video memory with no call for
// each byte, without package vga offering that memory to everyone.
package vram

import "time"

// An Adapter is always a *vga.Adapter, which cannot be named here.
type Adapter interface{ Read(addr uint32) byte }

// A Window is the memory that the video mode maps. Storing there is the same as
// the adapter's Write, before Until and before the next call of any method but Read.
type Window struct {
	Bytes []byte
	Base  uint32 // the address of Bytes[0]
	Until time.Duration
}

// Open returns an adapter's window as it is now. Package vga sets it.
var Open func(a Adapter, now time.Duration) Window
