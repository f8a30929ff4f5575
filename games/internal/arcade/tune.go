package arcade

import (
	"strings"
	"time"

	"github.com/retro/retro/runtime"
)

// eighthOctave is the equal-tempered scale from C8, in Hz.
var eighthOctave = [...]int{4186, 4435, 4699, 4978, 5274, 5588, 5920, 6272, 6645, 7040, 7459, 7902}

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
			semitone := strings.IndexByte("C D EF G A B", word[0]) + strings.Count(word, "#")
			down := '8' - word[len(word)-1]
			notes = append(notes, runtime.Note{Hz: (eighthOctave[semitone] + 1<<down/2) >> down, Length: beat})
		}
	}
	return notes
}
