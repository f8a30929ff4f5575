package arcade

import (
	"strings"
	"time"

	"github.com/retro/retro/runtime"
)

// Tune reads music such as "C4 E4 . G#4 -", in which each word lasts the given
// number of standard ticks. A dot holds the note before it and a dash is a rest.
func Tune(ticks int, music string) (notes []runtime.Note) {
	beat := time.Duration(ticks) * runtime.DefaultTick
	for _, word := range strings.Fields(music) {
		switch word {
		case ".":
			notes[len(notes)-1].Length += beat
		case "-":
			notes = append(notes, runtime.Note{Length: beat})
		default:
			// BASIC's octave 6 starts at C8.
			top := runtime.Must(runtime.Tune("O6" + word[:len(word)-1]))[0].Hz
			down := '8' - word[len(word)-1]
			notes = append(notes, runtime.Note{Hz: (top + 1<<down/2) >> down, Length: beat})
		}
	}
	return notes
}
