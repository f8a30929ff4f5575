package archive

import (
	"archive/zip"
	"bufio"
	"cmp"
	"compress/bzip2"
	"compress/flate"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// The methods of packing, beyond zip.Store and zip.Deflate.
const (
	shrunk             = 1
	reduced1, reduced4 = 2, 5 // and the two between, by how hard PKZIP tried
	imploded           = 6
	bzipped            = 12
)

var unreadMethods = map[uint16]string{9: "Deflate64", 14: "LZMA", 93: "Zstandard", 95: "XZ", 98: "PPMd"}

// The bits of a member's flags.
const (
	encrypted = 1 << iota
	largeWindow
	codedLiterals
)

var errDamaged = errors.New("it is damaged: fetch the ZIP again")

// content unpacks a file, once.
func (z *ZIP) content(e *entry) ([]byte, error) {
	z.mu.Lock()
	defer z.mu.Unlock()
	switch size := e.member.UncompressedSize64; {
	case e.unpacked:
	case size > MaxMember:
		return nil, fmt.Errorf("it is over %d MiB: unpack the ZIP, and run the folder", MaxMember>>20)
	case size > z.room:
		return nil, fmt.Errorf("over %d MiB of the ZIP has been read: unpack it, and run the folder", maxUnpacked>>20)
	default:
		z.room, e.unpacked = z.room-size, true
		e.data, e.err = unpack(e.member)
	}
	return e.data, e.err
}

func unpack(member *zip.File) ([]byte, error) {
	if member.Flags&encrypted != 0 {
		return nil, errors.New("it is encrypted: unpack the ZIP with its password, and run the folder")
	}
	decoders := decodersOf(&member.FileHeader)
	if decoders == nil {
		method := cmp.Or(unreadMethods[member.Method], fmt.Sprint("method ", member.Method))
		return nil, fmt.Errorf("it is packed by %s, which retro does not read: unpack the ZIP with 7-Zip, and run the folder", method)
	}
	data := make([]byte, member.UncompressedSize64)
	for _, decode := range decoders {
		packed, err := member.OpenRaw()
		if err != nil {
			break
		}
		// No method needs this much, and a stream that yields nothing must end.
		packed = io.LimitReader(packed, 4*int64(len(data))+64<<10)
		if decode(bufio.NewReader(packed), data) == nil && crc32.ChecksumIEEE(data) == member.CRC32 {
			return data, nil
		}
	}
	return nil, errDamaged
}

// A decoder fills out, which has the size that the member states, and writes nowhere else.
type decoder func(packed *bufio.Reader, out []byte) error

// decodersOf returns the ways in which a member may have been packed, the likeliest first.
func decodersOf(h *zip.FileHeader) []decoder {
	switch method := h.Method; {
	case method == zip.Store:
		return []decoder{func(packed *bufio.Reader, out []byte) error { return fill(packed, out) }}
	case method == zip.Deflate:
		return []decoder{func(packed *bufio.Reader, out []byte) error { return fill(flate.NewReader(packed), out) }}
	case method == bzipped:
		return []decoder{func(packed *bufio.Reader, out []byte) error { return fill(bzip2.NewReader(packed), out) }}
	case method == shrunk:
		return []decoder{unshrink}
	case method >= reduced1 && method <= reduced4:
		return []decoder{reduction(method - reduced1 + 1).expand}
	case method == imploded:
		large, coded := h.Flags&largeWindow != 0, h.Flags&codedLiterals != 0
		// PKZIP 1.01 took the shortest match from the window's size.
		return []decoder{implosion{large, coded, coded}.explode, implosion{large, coded, large}.explode}
	}
	return nil
}

func fill(from io.Reader, out []byte) error {
	_, err := io.ReadFull(from, out)
	return err
}

// bits reads PKZIP 1's streams, whose low bits come first. Past the end it gives zeros, and sets err.
type bits struct {
	from  io.ByteReader
	held  uint
	count int
	err   error
}

func (b *bits) read(n int) int {
	for b.count < n {
		c, err := b.from.ReadByte()
		if err != nil {
			b.err = errDamaged
		}
		b.held, b.count = b.held|uint(c)<<b.count, b.count+8
	}
	value := b.held & (1<<n - 1)
	b.held, b.count = b.held>>n, b.count-n
	return int(value)
}

// repeat copies earlier bytes of out to a place, and returns the place after them. Before the start lie zeros.
func repeat(out []byte, at, distance, length int) int {
	for end := min(at+length, len(out)); at < end; at++ {
		out[at] = 0
		if at >= distance {
			out[at] = out[at-distance]
		}
	}
	return at
}
