package runtime

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"github.com/retro/retro/vga"
)

// SpriteFromPNG makes a sprite from the bytes of a PNG file, up to 4096 pixels on a side.
// Each pixel takes the nearest colour in palette, or in the default palette if
// that is nil. In an indexed file, a pixel keeps its index if palette has the same
// colour there. Pixels that are less than half opaque are see-through.
func SpriteFromPNG(file []byte, palette color.Palette) (*Sprite, error) {
	if header, err := png.DecodeConfig(bytes.NewReader(file)); err == nil && max(header.Width, header.Height) > largestSprite {
		return nil, fmt.Errorf("a sprite of %dx%d pixels is too large: use at most %d on a side", header.Width, header.Height, largestSprite)
	}
	unread := bytes.NewReader(file)
	picture, err := png.Decode(unread)
	if err != nil {
		return nil, fmt.Errorf("the sprite is not a whole PNG file: %s: %w", placeInPNG(file, len(file)-unread.Len()), err)
	}
	if len(palette) == 0 {
		palette = vga.DefaultPalette()
	}
	palette = palette[:min(len(palette), 256)]
	indexed, _ := picture.(*image.Paletted)
	nearest := map[color.NRGBA]Color{}
	return build(picture.Bounds().Size(), func(x, y int) (Color, bool) {
		c, solid := opaque(picture.At(x, y))
		if indexed != nil && int(indexed.ColorIndexAt(x, y)) < len(palette) {
			index := indexed.ColorIndexAt(x, y)
			if there, _ := opaque(palette[index]); there == c {
				return Color(index), solid
			}
		}
		if _, known := nearest[c]; !known {
			nearest[c] = Color(palette.Index(c))
		}
		return nearest[c], solid
	}), nil
}

// opaque returns c without its transparency, and whether it was at least half opaque.
func opaque(c color.Color) (plain color.NRGBA, solid bool) {
	plain = color.NRGBAModel.Convert(c).(color.NRGBA)
	solid, plain.A = plain.A >= 0x80, 0xFF
	return plain, solid
}

// placeInPNG names the chunk that the decoder was in when it had read so many bytes.
func placeInPNG(file []byte, read int) string {
	const signature, header, checksum = 8, 8, 4
	if read <= signature {
		return "at its start"
	}
	for at := int64(signature); at+header <= int64(len(file)); {
		end := at + header + int64(binary.BigEndian.Uint32(file[at:])) + checksum
		if end >= int64(read) {
			return fmt.Sprintf("in the %q chunk at byte %d", file[at+4:at+header], at)
		}
		at = end
	}
	return fmt.Sprintf("at byte %d", read)
}
