package session

import (
	"sync"
	"time"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/speaker"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/capture"
	"github.com/retro/retro/internal/run/recording"
)

// outputs are the files being written. Each is nil unless it is open. One that
// fails or reaches its limit is closed, and the others go on.
type outputs struct {
	screenshot files.Output
	gif, clip  *film // of the whole run, and started by the user

	speaker *speaker.Speaker
	wav     *capture.WAV

	// Captures hold what was shown, and so have a time of their own, which does not jump.
	skew     time.Duration // theirs less the machine's
	pausedAt time.Duration // theirs, while the machine's jumps

	recorder  *recording.Writer
	nextCheck time.Duration

	snapshots sync.WaitGroup
	number    int // of the last file that the session named
}

func (s *Session) openOutputs(header recording.Header) (err error) {
	o := s.options
	opened := make([]files.Output, len(o.list()))
	defer func() {
		for _, file := range opened {
			if err != nil && file != nil {
				file.Abort()
			}
		}
	}()
	for i, out := range o.list() {
		if out.path == "" {
			continue
		}
		if opened[i], err = o.Files.Create(out.path); err != nil {
			return err
		}
	}
	screenshot, gif, wav, record := opened[0], opened[1], opened[2], opened[3]
	if o.RecordTo != nil {
		record = files.Stream("the recording", o.RecordTo)
	}
	s.screenshot = screenshot
	if gif != nil {
		s.gif = newFilm(gif, 0)
	}
	if wav != nil {
		s.wav = capture.NewWAV(wav)
	}
	if wav != nil || o.Sound != nil {
		s.speaker = new(speaker.Speaker)
	}
	if record != nil { // last, since it takes its place on the disk at once
		s.recorder, err = recording.NewWriter(o.Files, record, header)
		s.nextCheck = recording.CheckEvery
	}
	return err
}

func (s *Session) header(settings run.Settings, table []guest.Score, data []byte) recording.Header {
	o := s.options
	return recording.Header{
		Program:  recording.Program{Name: recording.Name(o.Program.Name), Revision: o.Program.Revision, DOS: o.Program.X86, Path: recording.Name(o.Program.Path), Args: o.Program.Args},
		Settings: settings,
		Scores:   table,
		Saved:    data,
	}
}

// nextOutput returns when an output next needs the machine stopped.
func (s *Session) nextOutput() time.Duration {
	next := s.nextFrame()
	if s.recorder != nil {
		next = min(next, s.nextCheck)
	}
	if s.wav != nil && !s.skipping {
		next = min(next, capture.MaxWAV-s.skew)
	}
	return next
}

// nextPicture returns when an output may next want a picture, in a run that may be closed at stop.
func (s *Session) nextPicture(stop time.Duration) time.Duration {
	if s.screenshot == nil {
		stop = clock.Never
	}
	return min(stop, s.nextFrame())
}

// nextFrame returns when a GIF next wants a picture.
func (s *Session) nextFrame() time.Duration {
	if due := min(s.gif.due(), s.clip.due()); due != clock.Never && !s.skipping {
		return due - s.skew
	}
	return clock.Never
}

// shown returns the captures' time.
func (s *Session) shown() time.Duration {
	if s.skipping {
		return s.pausedAt
	}
	return s.Now() + s.skew
}

// pauseCaptures comes before the machine's time jumps, and resumeCaptures after.
func (s *Session) pauseCaptures() {
	if s.pausedAt = s.shown(); s.speaker != nil && !s.machine.Stuck() {
		s.machine.Board().Listen(nil)
		s.speaker.Move(s.pausedAt, false)
	}
}

func (s *Session) resumeCaptures() {
	if s.skew = s.pausedAt - s.Now(); s.speaker != nil && !s.machine.Stuck() {
		s.machine.Board().Listen(skewed{s.speaker, s.skew})
	}
}

// skewed is a speaker on the captures' time.
type skewed struct {
	speaker *speaker.Speaker
	by      time.Duration
}

func (s skewed) Move(at time.Duration, high bool) { s.speaker.Move(at+s.by, high) }

// planCheck sets the time of the recording's next hash.
func (s *Session) planCheck() {
	s.nextCheck = s.Now().Truncate(recording.CheckEvery) + recording.CheckEvery
}

func (s *Session) feedOutputs() {
	if !s.skipping {
		s.feedFilm(&s.gif)
		s.feedFilm(&s.clip)
		s.feedSound()
	}
	if s.recorder != nil && s.Now() >= s.nextCheck && !s.machine.Done() {
		s.planCheck()
		s.recorded(s.recorder.Check(s.machine))
	}
}

func (s *Session) feedSound() {
	// A stuck game's goroutine may still hold the speaker.
	if s.speaker == nil || s.machine.Stuck() {
		return
	}
	samples := s.speaker.Take(s.shown())
	if s.options.Sound != nil && len(samples) > 0 {
		s.options.Sound(samples)
	}
	if s.wav != nil && (s.wav.Write(samples) != nil || s.atLimit(s.options.WAV, s.shown(), capture.MaxWAV)) {
		s.fail(s.wav.Close())
		s.wav = nil
	}
}

func (s *Session) recordEvent(e machine.Event) {
	s.hearForFrames(e)
	if s.recorder != nil {
		s.recorded(s.recorder.Event(s.Now(), e))
	}
}

// recorded follows each entry, and ends a recording that can take no more.
func (s *Session) recorded(err error) {
	full := s.recorder.Full()
	if full {
		s.notify("%s has reached the limit of %d MiB, and ends here", s.options.Record, recording.MaxSize>>20)
	}
	if err != nil || full || s.atLimit(s.options.Record, s.Now(), recording.MaxLength) {
		s.fail(s.recorder.Close(s.machine))
		s.recorder = nil
	}
}

// atLimit reports, to the user too, that a file must end although the run goes on.
func (s *Session) atLimit(path string, length, limit time.Duration) bool {
	if length < limit || s.Done() {
		return false
	}
	s.notify("%s has reached the limit of %s, and ends here", path, clock.Span(limit))
	return true
}

func (s *Session) closeOutputs() {
	if s.recorder != nil {
		s.fail(s.recorder.Close(s.machine))
	}
	if s.wav != nil {
		s.fail(s.wav.Close())
	}
	s.fail(s.closeFilm(&s.gif))
	if s.clip != nil {
		path, err := s.StopGIF()
		if s.fail(err); err == nil {
			s.notify("saved %s", path)
		}
	}
	if s.screenshot != nil {
		picture, _ := s.machine.Picture()
		s.fail(capture.WritePNG(s.screenshot, picture))
	}
	s.recorder, s.wav, s.screenshot = nil, nil, nil
	s.snapshots.Wait()
}
