// Package shader holds the GLSL that draws a host.Frame. Each host puts its own #version line first.
package shader

import (
	_ "embed" // for the sources

	"github.com/retro/retro/internal/gui/host"
)

var (
	// Quad is the one vertex shader.
	//go:embed quad.vert
	Quad string
	// Layer is the fragment shader for a host.Layer.
	//go:embed layer.frag
	Layer string

	//go:embed picture.frag
	picture string
)

var Looks = [...]host.Look{{}, {CRT: true}, {Blend: true}, {CRT: true, Blend: true}}

// Picture returns the fragment shader for a host.Picture.
func Picture(look host.Look) string {
	source := picture
	if look.CRT {
		source = "#define CRT\n" + source
	}
	if look.Blend {
		source = "#define BLEND\n" + source
	}
	return source
}
