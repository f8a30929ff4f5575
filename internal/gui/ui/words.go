package ui

import "strconv"

// Words builds a line for Canvas.Bytes. Unlike fmt it allocates nothing once its
// buffer has grown, so figures can change in every frame. The zero value is ready.
type Words struct{ line []byte }

func (w *Words) Add(text string) *Words {
	w.line = append(w.line, text...)
	return w
}

func (w *Words) Int(n int64) *Words {
	w.line = strconv.AppendInt(w.line, n, 10)
	return w
}

// Two adds the last two digits of a number.
func (w *Words) Two(n int64) *Words { return w.Int(n / 10 % 10).Int(n % 10) }

// Fixed adds a number with so many decimal places.
func (w *Words) Fixed(v float64, places int) *Words {
	w.line = strconv.AppendFloat(w.line, v, 'f', places, 64)
	return w
}

// Take returns the line, which holds until more is added, and starts the next.
func (w *Words) Take() []byte {
	line := w.line
	w.line = w.line[:0]
	return line
}
