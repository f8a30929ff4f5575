package session

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/store"
)

// A recorder writes a run's recording, until that is full or fails. The zero value records nothing.
type recorder struct {
	writer    *recording.Writer // nil unless it is open
	path      string
	end       time.Duration // of the run
	lastCheck time.Duration
	report    *reporter

	files files.System
	file  files.Shared // set with old
	old   string       // where the recording that had the name is, until this one has ended well
}

// start opens the recording, if one is asked for. It comes after the other outputs, since it takes its place on the disk at once.
func (r *recorder) start(o Options, start *store.Run) (err error) {
	var file files.Output
	switch {
	case o.RecordTo != nil:
		file = files.Stream("the recording", o.RecordTo)
	case o.Record == "":
		return nil
	default:
		if file, err = r.create(o.Record); err != nil {
			return err
		}
	}
	r.writer, err = recording.NewWriter(file, recording.Header{
		Program:  recording.ProgramOf(o.Program),
		Settings: o.Settings, Scores: start.Scores, Saved: start.Data,
	})
	// This is said now, since after a kill nothing can be.
	if shared, ok := file.(files.Shared); ok && shared.Displaced() != "" {
		r.file, r.old = shared, shared.Displaced()
		r.report.notify("the old %s is kept as %s, and deleted only if this run ends normally", r.path, r.old)
	}
	if err != nil {
		file.Abort()
	}
	return err
}

// create starts the file, under another name such as best-2.rec if another copy is recording to this one.
func (r *recorder) create(path string) (files.Output, error) {
	r.path = path
	file, err := r.files.Create(path)
	if err != nil || files.Reserve(file) {
		return file, err
	}
	file.Abort()
	n, extension := 1, filepath.Ext(path)
	file, err = files.CreateNew(r.files, func() string {
		n++
		r.path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), n, extension)
		return r.path
	})
	if err == nil {
		r.report.notify("another copy of retro is recording to %s, so this run is recorded in %s", path, r.path)
	}
	return file, err
}

func (r *recorder) disk(host drive.Host) drive.Host {
	if r.writer == nil {
		return host
	}
	return r.writer.Disk(host)
}

// next returns the time of the next hash.
func (r *recorder) next() time.Duration {
	if r.writer == nil {
		return clock.Never
	}
	return r.lastCheck.Truncate(recording.CheckEvery) + recording.CheckEvery
}

func (r *recorder) attend(m *run.Machine) {
	if m.Now() >= r.next() && !m.Done() {
		r.lastCheck = m.Now()
		r.wrote(m, r.writer.Check(m))
	}
}

func (r *recorder) event(m *run.Machine, e machine.Event) {
	if r.writer != nil {
		r.wrote(m, r.writer.Event(m.Now(), e))
	}
}

// wrote follows each entry, and ends a recording that can take no more.
func (r *recorder) wrote(m *run.Machine, err error) {
	full := r.writer.Full()
	if full {
		r.report.notify("%s has reached the limit of %d MiB, and ends here", r.path, recording.MaxSize>>20)
	}
	if err != nil || full || m.Now() < r.end && r.report.atLimit(r.path, m.Now(), recording.MaxLength) {
		r.close(m, false)
	}
}

// rewind takes the recording back to where it was at a time.
func (r *recorder) rewind(to recording.Position, at time.Duration) error {
	if r.writer == nil {
		return nil
	}
	if err := r.writer.Return(to); err != nil {
		return err
	}
	r.lastCheck = at
	return nil
}

// close deletes the old recording only if the run has ended well, the new one has all of it,
// and no other copy was given the same name, which would be a mistake.
func (r *recorder) close(m *run.Machine, endedWell bool) {
	if r.writer == nil {
		return
	}
	replace := endedWell && r.old != "" && !r.file.Contested()
	err := r.writer.Close(m)
	r.report.fail(err)
	r.writer = nil
	if r.old == "" {
		return
	}
	if !replace || err != nil || r.files.Folder(filepath.Dir(r.old)).Remove(filepath.Base(r.old)) != nil {
		r.report.notify("the old %s is kept as %s", r.path, r.old)
	}
}
