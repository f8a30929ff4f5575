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
	next := min(s.gif.due(), s.clip.due())
	if s.recorder != nil {
		next = min(next, s.nextCheck)
	}
	if s.wav != nil {
		next = min(next, capture.MaxWAV)
	}
	return next
}

// nextPicture returns when an output may next want a picture, in a run that may be closed at stop.
func (s *Session) nextPicture(stop time.Duration) time.Duration {
	if s.screenshot == nil {
		stop = clock.Never
	}
	return min(stop, s.gif.due(), s.clip.due())
}

func (s *Session) feedOutputs() {
	s.feedFilm(&s.gif)
	s.feedFilm(&s.clip)
	s.feedSound()
	if s.recorder != nil && s.Now() >= s.nextCheck && !s.machine.Done() {
		s.nextCheck += recording.CheckEvery
		s.recorded(s.recorder.Check(s.machine))
	}
}

func (s *Session) feedSound() {
	// A stuck game's goroutine may still hold the speaker.
	if s.speaker == nil || s.machine.Stuck() {
		return
	}
	samples := s.speaker.Take(s.Now())
	if s.options.Sound != nil && len(samples) > 0 {
		s.options.Sound(samples)
	}
	if s.wav != nil && (s.wav.Write(samples) != nil || s.atLimit(s.options.WAV, s.Now(), capture.MaxWAV)) {
		s.fail(s.wav.Close())
		s.wav = nil
	}
}

func (s *Session) recordEvent(e machine.Event) {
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
