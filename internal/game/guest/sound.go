package guest

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// A Note is runtime.Note, which documents it and converts to it.
type Note struct {
	Hz     int
	Length time.Duration
}

// topOctave is the equal-tempered scale in the highest of PLAY's seven octaves, in Hz.
var topOctave = [...]int{4186, 4435, 4699, 4978, 5274, 5588, 5920, 6272, 6645, 7040, 7459, 7902}

// HighestNote is the number of the last of their notes. The first is 1.
const HighestNote = 7 * len(topOctave)

// NoteHz returns the pitch of a note, to the nearest Hz.
func NoteHz(n int) int {
	down := (HighestNote - n) / len(topOctave)
	return (topOctave[(n-1)%len(topOctave)] + 1<<down/2) >> down
}

// A Voice is a list of notes that INT 8 is working through.
type Voice struct {
	notes []Note
	total time.Duration
	index int
	left  time.Duration // of the note at index
	begun int           // notes so far
	loops bool
}

// player shares the one speaker: an effect drowns the music, and a sample drowns both. They go on unheard.
// A sound card has its own voices.
type player struct {
	effect, music Voice
	paused        bool // the music
	hz            int  // what the speaker is playing

	fm     synthesizer
	stream stream
}

// usualEffect is the notes that an effect may have before playing it allocates.
const usualEffect = 64

// PauseMusic silences the music and holds its place, or lets it go on.
func (g *Guest) PauseMusic(paused bool) {
	g.Poll()
	g.player.paused = paused
}

// Effect empties and returns the voice that plays once.
func (g *Guest) Effect() *Voice { return g.clear(&g.player.effect, false) }

// Music empties and returns the voice that repeats.
func (g *Guest) Music() *Voice {
	v := g.clear(&g.player.music, true)
	g.player.paused = false
	g.player.fm.stopSong()
	return v
}

func (g *Guest) clear(v *Voice, loops bool) *Voice {
	g.Poll()
	*v = Voice{notes: v.notes[:0], loops: loops}
	return v
}

// Add appends a note. One with no length is left out.
func (v *Voice) Add(n Note) {
	if n.Length = min(n.Length, time.Hour); n.Length > 0 {
		v.notes, v.total = append(v.notes, n), v.total+n.Length
	}
}

// advance moves on by one tick's length, and returns the pitch to play until the
// next. A note ends on the tick nearest to its time, and the error is carried.
func (v *Voice) advance(tick time.Duration) (hz int, playing bool) {
	if v.index == len(v.notes) {
		return 0, false
	}
	if v.begun == 0 {
		v.begun, v.left = 1, v.notes[0].Length
		return v.notes[0].Hz, true
	}
	v.left -= tick
	if v.loops && v.left < -v.total {
		v.left %= v.total
	}
	for v.left <= tick/2 {
		v.index, v.begun = v.index+1, v.begun+1
		if v.index == len(v.notes) && !v.loops {
			return 0, false
		}
		v.index %= len(v.notes)
		v.left += v.notes[v.index].Length
		if v.loops && v.total < tick {
			break // the whole tune is shorter than a tick
		}
	}
	return v.notes[v.index].Hz, true
}

const (
	portTone    = 0x42
	portControl = 0x43
	portSpeaker = 0x61
	speakerOn   = 0x03
)

// playSound is INT 8's part in playing notes. It leaves the speaker alone while
// it has none, so that a game may drive the ports itself.
func (g *Guest) playSound(tick time.Duration) {
	p := &g.player
	g.playFM(tick)
	hz := 0
	if !p.paused {
		hz, _ = p.music.advance(tick)
	}
	if effect, playing := p.effect.advance(tick); playing {
		hz = effect
	}
	if g.sampler.fast != 0 {
		return
	}
	was := p.hz
	p.hz = max(hz, 0)
	if p.hz == was {
		return
	}
	if p.hz == 0 {
		g.Out(portSpeaker, g.In(portSpeaker)&^speakerOn)
		return
	}
	if was == 0 {
		g.Out(portControl, 0xB6) // only from silence: a control word breaks the wave's phase
	}
	twice := clock.PIT.Count(2 * time.Second)
	count := min(max((twice/int64(p.hz)+1)/2, int64(clock.MinDivisor)), int64(clock.DefaultDivisor))
	g.Out(portTone, byte(count))
	g.Out(portTone, byte(count>>8))
	g.Out(portSpeaker, g.In(portSpeaker)|speakerOn)
}
