//go:build cgo

package native

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/retro/retro/internal/gui/host/shader"
)

// A program is a linked shader and the places of its uniforms.
type program struct {
	id            uint32
	sizes, weight int32
}

func newProgram(fragment string) (program, error) {
	id := gl.CreateProgram()
	for kind, source := range map[uint32]string{gl.VERTEX_SHADER: shader.Quad, gl.FRAGMENT_SHADER: fragment} {
		part := gl.CreateShader(kind)
		text, free := gl.Strs("#version 330 core\n" + source + "\x00")
		gl.ShaderSource(part, 1, text, nil)
		free()
		gl.CompileShader(part)
		gl.AttachShader(id, part)
		gl.DeleteShader(part)
	}
	gl.LinkProgram(id)
	var linked, length int32
	if gl.GetProgramiv(id, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		var why [256]byte
		gl.GetProgramInfoLog(id, int32(len(why)), &length, &why[0])
		return program{}, fmt.Errorf("a shader failed: %s", strings.Join(strings.Fields(string(why[:length])), " "))
	}
	uniform := func(name string) int32 { return gl.GetUniformLocation(id, gl.Str(name+"\x00")) }
	gl.UseProgram(id)
	gl.Uniform1i(uniform("previous"), 1)
	return program{id: id, sizes: uniform("sizes"), weight: uniform("weight")}, nil
}
