package drive

import "slices"

const pageSize = 16 << 10

// A content is a file's bytes in pages, so that copies of a drive share those that neither has changed.
type content []page

// A page is zeros beyond the end of its data.
type page struct {
	data  []byte
	owner *owner
}

func newContent(data []byte) (c content) {
	for part := range slices.Chunk(data, pageSize) {
		c = append(c, page{data: part})
	}
	return c
}

func (c content) read(p []byte, offset int64) {
	for clear(p); len(p) > 0; {
		data, at := c[offset/pageSize].data, int(offset%pageSize)
		n := min(len(p), pageSize-at)
		copy(p, data[min(at, len(data)):])
		p, offset = p[n:], offset+int64(n)
	}
}

func (c content) write(p []byte, offset int64, by *owner) {
	for len(p) > 0 {
		pg, at := &c[offset/pageSize], int(offset%pageSize)
		if pg.owner != by {
			*pg = page{slices.Clone(pg.data), by}
		}
		pg.data = append(pg.data, make([]byte, max(0, min(at+len(p), pageSize)-len(pg.data)))...)
		n := copy(pg.data[at:], p)
		p, offset = p[n:], offset+int64(n)
	}
}

func (c content) resized(size int64) content {
	pages := int((size + pageSize - 1) / pageSize)
	if pages > len(c) {
		return append(c, make(content, pages-len(c))...)
	}
	if c = slices.Delete(c, pages, len(c)); pages > 0 {
		last := &c[pages-1]
		last.data = last.data[:min(len(last.data), int(size)-(pages-1)*pageSize)]
	}
	return c
}
