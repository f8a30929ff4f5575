package runtime

import (
	"time"

	"github.com/retro/retro/internal/game/guest"
)

// A Note is a tone on the PC speaker, or a rest if Hz is 0. The timer interrupt
// starts and ends it on the nearest tick, whatever the frame loop is doing.
type Note struct {
	Hz     int
	Length time.Duration
}

// Play sounds the notes once, over any music and in place of any earlier ones. It returns at once.
func (pc *PC) Play(notes ...Note) { fill(pc.guest().Effect(), notes) }

// Music repeats the notes until it is called again. With none it stops the music.
func (pc *PC) Music(notes ...Note) { fill(pc.guest().Music(), notes) }

func fill(voice *guest.Voice, notes []Note) {
	for _, n := range notes {
		voice.Add(guest.Note(n))
	}
}
