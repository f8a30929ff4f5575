//go:build cgo

package native

import (
	"image"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/host/shader"
)

// A renderer holds everything that lives in OpenGL.
type renderer struct {
	size     image.Point
	looks    map[host.Look]program
	flat     program
	pictures []history
	layer    texture
	fading   bool // the last frame drawn was between two pictures
}

// A history is the last two versions of a picture.
type history struct {
	current, previous texture
	version           uint64
}

type texture struct {
	id   uint32
	size image.Point
	time time.Time
}

func newRenderer() (r *renderer, err error) {
	if err := gl.Init(); err != nil {
		return nil, err
	}
	r = &renderer{looks: make(map[host.Look]program)}
	for _, look := range shader.Looks {
		if r.looks[look], err = newProgram(shader.Picture(look)); err != nil {
			return nil, err
		}
	}
	if r.flat, err = newProgram(shader.Layer); err != nil {
		return nil, err
	}
	var vertices uint32 // the core profile wants one bound, though the shader needs none
	gl.GenVertexArrays(1, &vertices)
	gl.BindVertexArray(vertices)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	return r, nil
}

func (r *renderer) draw(f *host.Frame, now time.Time) {
	gl.ClearColor(float32(f.Background.R)/255, float32(f.Background.G)/255, float32(f.Background.B)/255, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	r.fading = false
	for i, p := range f.Pictures {
		if i == len(r.pictures) {
			r.pictures = append(r.pictures, history{})
		}
		h := &r.pictures[i]
		if h.version != p.Version || h.current.id == 0 {
			h.current, h.previous, h.version = h.previous, h.current, p.Version
			h.current.upload(p.Image, p.Image.Rect)
			h.current.time = f.Time
		}
		r.drawPicture(h, p.Place, f.Look, now)
	}
	r.drawLayer(f.Layer)
}

func (r *renderer) drawPicture(h *history, place image.Rectangle, look host.Look, now time.Time) {
	weight := blendWeight(h.previous.time, h.current.time, now)
	look.Blend = look.Blend && weight < 1 && h.previous.size == h.current.size
	p := r.looks[look]
	gl.UseProgram(p.id)
	if look.Blend {
		r.fading = true
		gl.Uniform1f(p.weight, weight)
		gl.ActiveTexture(gl.TEXTURE1)
		gl.BindTexture(gl.TEXTURE_2D, h.previous.id)
		gl.ActiveTexture(gl.TEXTURE0)
	}
	width, height := float32(h.current.size.X), float32(h.current.size.Y)
	gl.Uniform4f(p.sizes, width, height, float32(place.Dx())/width, float32(place.Dy())/height)
	gl.BindTexture(gl.TEXTURE_2D, h.current.id)
	gl.Viewport(r.flip(place))
	gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
}

// drawLayer draws only the parts in use, which matters to a software renderer.
func (r *renderer) drawLayer(l host.Layer) {
	for _, part := range l.Changed {
		r.layer.upload(l.Image, part)
	}
	if len(l.Used) == 0 {
		return
	}
	gl.UseProgram(r.flat.id)
	gl.BindTexture(gl.TEXTURE_2D, r.layer.id)
	gl.Viewport(r.flip(l.Image.Rect))
	gl.Enable(gl.BLEND)
	gl.Enable(gl.SCISSOR_TEST)
	for _, part := range l.Used {
		gl.Scissor(r.flip(part))
		gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
	}
	gl.Disable(gl.SCISSOR_TEST)
	gl.Disable(gl.BLEND)
}

// flip gives a rectangle as OpenGL takes it, from the bottom left.
func (r *renderer) flip(place image.Rectangle) (x, y, width, height int32) {
	return int32(place.Min.X), int32(r.size.Y - place.Max.Y), int32(place.Dx()), int32(place.Dy())
}

// upload copies part of an image whose corner is at 0, 0.
func (t *texture) upload(img *image.RGBA, part image.Rectangle) {
	if t.id == 0 {
		id := new(uint32)
		gl.GenTextures(1, id)
		t.id = *id
	}
	gl.BindTexture(gl.TEXTURE_2D, t.id)
	if size := img.Rect.Size(); size != t.size {
		t.size = size
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	}
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(img.Stride/4))
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(part.Min.X), int32(part.Min.Y), int32(part.Dx()), int32(part.Dy()),
		gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&img.Pix[img.PixOffset(part.Min.X, part.Min.Y)]))
}
