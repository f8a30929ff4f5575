package audio

// A Sink is a sound card that is handed its sound, as a browser's is.
type Sink interface {
	// Play takes frames of two 16-bit channels at mixer.SampleRate. It must not keep the slice.
	Play(pcm []byte)
	// Waiting returns how many frames have yet to be heard.
	Waiting() int
}

// OpenSink returns a player that feeds a sink. It leaves out long silences, which cost as much to hand over as sound.
func OpenSink(sink Sink) *Player {
	p := newPlayer("js")
	p.card, p.skipsSilence = sinkCard{sink, p}, true
	return p
}

type sinkCard struct {
	sink   Sink
	source *Player
}

func (c sinkCard) waiting() frames { return c.sink.Waiting() }
func (sinkCard) err() error        { return nil }
func (sinkCard) close()            {}

// wake is called with the player's lock held.
func (c sinkCard) wake() {
	if p := c.source; len(p.queue) > 0 {
		c.sink.Play(p.queue)
		p.queue = p.queue[:0]
	}
}
