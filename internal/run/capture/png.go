// Package capture writes what a run showed and played: PNG, GIF and WAV files.
package capture

import (
	"image"
	"image/color"
	"image/png"

	"github.com/retro/retro/internal/files"
)

// A screenshot is 4:3, as the monitor was. This is the smallest such size in
// which the pixels of a 320x200 mode are whole and equal: 5 by 6.
const (
	ScreenshotWidth  = 1600
	ScreenshotHeight = 1200
)

// WritePNG puts a screenshot of picture in file, and commits it.
func WritePNG(file files.Output, picture *image.RGBA) error {
	defer file.Abort()
	if err := png.Encode(file, indexed(enlarge(picture))); err != nil {
		return err
	}
	return file.Commit()
}

// A blend says which source pixels lie under an enlarged one: share parts of
// first, and the rest of second.
type blend struct{ first, second, share int }

// blends maps a line of to pixels onto one of from. Shares are out of from.
func blends(from, to int) []blend {
	line := make([]blend, to)
	for i := range line {
		first := i * from / to
		line[i] = blend{first, min(first+1, from-1), min(from, (first+1)*to-i*from)}
	}
	return line
}

// enlarge mixes colours only where a source pixel's edge falls inside a new
// pixel, so that strokes stay both sharp and even.
func enlarge(picture *image.RGBA) *image.RGBA {
	w, h := picture.Rect.Dx(), picture.Rect.Dy()
	big := image.NewRGBA(image.Rect(0, 0, ScreenshotWidth, ScreenshotHeight))
	columns, rows := blends(w, ScreenshotWidth), blends(h, ScreenshotHeight)
	for y, row := range rows {
		out := big.Pix[y*big.Stride:][:big.Stride]
		if y > 0 && row == rows[y-1] {
			copy(out, big.Pix[(y-1)*big.Stride:])
			continue
		}
		upper, lower := picture.Pix[row.first*picture.Stride:], picture.Pix[row.second*picture.Stride:]
		for x, column := range columns {
			for c := range 3 {
				left, right := 4*column.first+c, 4*column.second+c
				top := int(upper[left])*column.share + int(upper[right])*(w-column.share)
				bottom := int(lower[left])*column.share + int(lower[right])*(w-column.share)
				out[4*x+c] = byte((top*row.share + bottom*(h-row.share) + w*h/2) / (w * h))
			}
			out[4*x+3] = 0xFF
		}
	}
	return big
}

// indexed gives a picture a palette if one can hold it exactly. That is both
// smaller and quicker to compress.
func indexed(picture *image.RGBA) image.Image {
	small := image.NewPaletted(picture.Rect, nil)
	var colours palette
	colours.reset(1)
	for i := range small.Pix {
		var ok bool
		if small.Pix[i], ok = colours.index(rgbAt(picture.Pix, i)); !ok {
			return picture
		}
	}
	for _, c := range colours.entries {
		small.Palette = append(small.Palette, color.RGBA{R: c[0], G: c[1], B: c[2], A: 0xFF})
	}
	return small
}
