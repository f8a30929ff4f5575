// Package wasm gives the functions of a WebAssembly module that Go has linked real branches and loops.
//
// Go makes every jump set a variable and go back to one table at the top of the function, where a
// goroutine also resumes. A browser's compiler then sees no loops, and keeps little in registers.
// Only the jumps are changed here: each function does the same things in the same order.
package wasm

import (
	"bytes"
	"encoding/binary"
	"slices"
)

const (
	headerSize    = 8
	customSection = 0
	codeSection   = 10
	functionNames = 1 // a part of the custom section "name"
)

// release is the Go whose ways of resuming a goroutine are known here. Another's code is left as it is.
const release = "go1.26"

type section struct {
	id   byte
	data reader
}

// Optimize takes a module that was linked without -s, and returns it without its names.
func Optimize(module []byte) []byte {
	var sections []section
	var names []string
	known := false
	for r := reader(module[headerSize:]); len(r) > 0; {
		s := section{id: r.byte(), data: r.sized()}
		if s.id == customSection {
			content := s.data
			switch string(content.sized()) {
			case "name":
				names = readNames(content)
				continue
			case "producers":
				known = bytes.Contains(content, []byte(release))
			}
		}
		sections = append(sections, s)
	}
	out := slices.Clone(module[:headerSize])
	for _, s := range sections {
		if s.id == codeSection && known && names != nil {
			s.data = optimizeCode(s.data, names)
		}
		out = appendSized(append(out, s.id), s.data)
	}
	return out
}

// readNames returns the functions' names by their indices.
func readNames(r reader) (names []string) {
	if r.byte() != functionNames {
		return nil
	}
	r = r.sized()
	for range r.unsigned() {
		gap := make([]string, r.unsigned()-len(names)) // imports have no names
		names = append(append(names, gap...), string(r.sized()))
	}
	return names
}

func optimizeCode(r reader, names []string) []byte {
	count := r.unsigned()
	out := appendUnsigned(nil, count)
	for range count {
		body := r.sized()
		if f, ok := parse(body, names); ok {
			body = f.write()
		}
		out = appendSized(out, body)
	}
	return out
}

// A reader is what is left of the linker's output, which is trusted to be well formed.
type reader []byte

func (r *reader) take(n int) reader {
	taken := (*r)[:n:n]
	*r = (*r)[n:]
	return taken
}

func (r *reader) byte() byte    { return r.take(1)[0] }
func (r *reader) sized() reader { return r.take(r.unsigned()) }

func (r *reader) unsigned() int {
	v, n := binary.Uvarint(*r)
	r.take(n)
	return int(v)
}

func (r *reader) signed() (v int64) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		if b < 0x80 {
			return v | int64(int8(b<<1)>>1)<<shift
		}
		v |= int64(b&0x7F) << shift
	}
}

func appendUnsigned(out []byte, v int) []byte { return binary.AppendUvarint(out, uint64(v)) }
func appendSized(out, data []byte) []byte     { return append(appendUnsigned(out, len(data)), data...) }

// appendSigned takes a number that is not negative.
func appendSigned(out []byte, v int) []byte {
	for ; v >= 0x40; v >>= 7 {
		out = append(out, byte(v)|0x80)
	}
	return append(out, byte(v))
}
