package ship

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"

	"golang.org/x/image/draw"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/gui/ui"
)

// ReadIcon reads a PNG.
func ReadIcon(path string) (image.Image, error) {
	const largest = 4096
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w: name a PNG for the icon", path, files.Cause(err))
	}
	defer func() { _ = file.Close() }()
	var start bytes.Buffer
	if size, _ := png.DecodeConfig(io.TeeReader(file, &start)); max(size.Width, size.Height) > largest {
		return nil, fmt.Errorf("%s is %d by %d pixels: use an icon of up to %d each way", path, size.Width, size.Height, largest)
	}
	icon, err := png.Decode(io.MultiReader(&start, file))
	if err != nil {
		return nil, fmt.Errorf("%s is not a whole PNG: save the icon as one", path)
	}
	return icon, nil
}

// icon fits the icon in a square. One that is enlarged keeps its pixels sharp.
func (g *Game) icon(side int) image.Image {
	if g.Icon == nil {
		return ui.Icon(side)
	}
	from, square := g.Icon.Bounds(), image.NewNRGBA(image.Rect(0, 0, side, side))
	longest := max(from.Dx(), from.Dy())
	size := from.Size().Mul(side).Div(longest)
	scaler := draw.Scaler(draw.CatmullRom)
	if longest <= side {
		scaler = draw.NearestNeighbor
	}
	scaler.Scale(square, image.Rectangle{Max: size}.Add(square.Rect.Max.Sub(size).Div(2)), g.Icon, from, draw.Src, nil)
	return square
}

func encode(icon image.Image) []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, icon) // a Buffer cannot fail
	return data.Bytes()
}

// windowsIcon returns an .ico: a directory of 16-byte entries, and then a PNG for each.
func (g *Game) windowsIcon() []byte {
	sides, le := []int{16, 32, 48, 256}, binary.LittleEndian
	directory, pictures := []byte{0, 0, 1, 0, byte(len(sides)), 0}, []byte(nil)
	for _, side := range sides {
		picture := encode(g.icon(side))
		directory = append(directory, byte(side), byte(side), 0, 0, 1, 0, 32, 0) // 0 is 256; one plane of 32 bits
		directory = le.AppendUint32(le.AppendUint32(directory, uint32(len(picture))), uint32(6+16*len(sides)+len(pictures)))
		pictures = append(pictures, picture...)
	}
	return append(directory, pictures...)
}
