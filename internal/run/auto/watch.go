package auto

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/history"
	"github.com/retro/retro/internal/run/recording"
)

const (
	lookEvery = 50 * time.Millisecond
	keyTime   = 250 * time.Millisecond // a question waits so long, for the key that led to it to come up
	span      = 4 * time.Second        // that one question judges: an experiment's effort reaches no further
	overlap   = 500 * time.Millisecond // of two, since a race that begins at the end of one is too short there to be seen
	longest   = history.Reach / 4      // that a suspect waits

	// StartUp is the time within which a program that ends may have done so because of its machine.
	StartUp = 30 * time.Second

	// A question can cost a second of the host's time, and a busy game is always suspect. So a run may have a number
	// at once, and then earns them slowly. Half are kept for a key or a new video mode, which is how most scenes begin.
	mostQuestions = 16
	questionEvery = 10 * time.Second
)

// A Watcher picks the parts of a run that are worth a Question, from what the running machine already knows.
// It goes by emulated time alone, so a headless run is asked the same questions each time.
type Watcher struct {
	about   Question
	machine *run.Machine
	model   board.Model
	sign    sign

	// These are as at the last look.
	looked  time.Duration
	presses int
	draws   int64
	mode    video.Mode
	disk    drive.Edition
	stirred bool // by a key, a new mode or power-on, and nothing has been drawn since

	pressedAt, savedAt time.Duration // when a key last went down, and the disk was last seen to change

	suspects []suspect     // that have not been asked about
	covered  time.Duration // how far the last question reached
	onTitle  bool          // it found a title screen, which lasts until something stirs it
	ended    bool          // the program has, and that has been looked into
	paidAt   time.Duration // when the questions so far will all have been earned
}

// A suspect is a time from which the program may have raced.
type suspect struct {
	at      time.Duration
	fresh   bool // it may begin a scene
	pressed bool // and is a key's
}

// Watch returns a Watcher, whose questions are like the one given. Close it when done.
func Watch(about Question) *Watcher { return &Watcher{about: about} }

// Close leaves the machine to run at its full speed.
func (w *Watcher) Close() { w.sign.Stop() }

// Look follows each slice of a run.
func (w *Watcher) Look(m *run.Machine, past *history.History) {
	b, now := m.Board(), m.Now()
	if m != w.machine || b.Model() != w.model { // at the start, or after a jump in time or a change
		w.Close()
		*w = Watcher{about: w.about, machine: m, model: b.Model(), looked: now, presses: past.Presses, mode: b.VGA.Mode(), disk: m.Journal().Edition(), stirred: true}
		w.sign.Look(b)
		w.draws = b.Account().Draws
	}
	w.pressedAt = past.PressedAt
	if disk := m.Journal().Edition(); disk != w.disk {
		w.disk, w.savedAt = disk, now
	}
	if now < w.looked+lookEvery && !m.Done() {
		return
	}
	if !m.Done() {
		past.KeepCheckpoint(m, recording.Position{}) // if no rewinder does
	}
	from, draws, pressed := w.looked, b.Account().Draws, past.Presses != w.presses
	if pressed {
		from = past.PressedAt // what came before it is another scene
	}
	// A life can be over too soon for the sign, and a game that a divisor hurries gives none.
	drew, stirred := draws != w.draws, w.stirred || pressed || b.VGA.Mode() != w.mode
	if w.sign.Look(b) || drew && (stirred || m.Settings().Divisor != clock.DefaultDivisor) {
		w.suspects = append(w.suspects, suspect{from, stirred, pressed})
	}
	w.looked, w.presses, w.draws, w.mode, w.stirred = now, past.Presses, draws, b.VGA.Mode(), stirred && !drew
}

// Ask returns the next Question, or nil. Call it when the last has been answered. At the end of a run, nothing is waited for.
func (w *Watcher) Ask(past *history.History, end bool) *Question {
	now := w.looked
	left := mostQuestions - (w.paidAt-now)/questionEvery
	w.suspects = slices.DeleteFunc(w.suspects, func(s suspect) bool {
		return s.at < now-longest || !s.fresh && left <= mostQuestions/2
	})
	for len(w.suspects) > 0 && (w.isKnown(w.suspects[0]) || left <= 0 && len(w.suspects) > 1) {
		w.suspects = w.suspects[1:]
	}
	if len(w.suspects) == 0 && end {
		return w.askWhy(past)
	}
	if len(w.suspects) == 0 || left <= 0 || !end && now < w.suspects[0].at+keyTime {
		return nil
	}
	q := w.about
	q.Begin, q.End, q.Keys = w.suspects[0].at, w.suspects[0].at+span, past.Keys()
	w.suspects = slices.DeleteFunc(w.suspects, func(s suspect) bool { return s.at < q.Begin+keyTime })
	from := past.Before(q.Begin)
	if from == nil {
		return nil
	}
	// The scene is judged as it would go on if left alone. What a later key leads to has a question of its own.
	q.From = from.Snapshot
	q.Before, q.After = past.Around(from)
	q.After = q.After.Quiet(q.Begin + keyTime)
	w.covered, w.paidAt = q.End-overlap, max(w.paidAt, now)+questionEvery
	return &q
}

// askWhy returns a question, once, if the program has failed as it started. Another machine may run it.
func (w *Watcher) askWhy(past *history.History) *Question {
	m := w.machine
	failed := m.Err() != nil || m.Status().DOS.ExitCode != 0 && past.Presses == 0 // some quit with a code when they are asked to
	if !failed || w.ended || m.Now() > StartUp || w.model.Name != w.about.Home.Name {
		return nil
	}
	q := w.about
	w.ended, q.Keys = true, past.Keys()
	return &q
}

// isKnown reports whether the last question has answered for a suspect.
func (w *Watcher) isKnown(s suspect) bool { return !s.fresh && (w.onTitle || s.at < w.covered) }

// Hear is given the answer to each question, and returns it without what a later key forestalled.
func (w *Watcher) Hear(a Advice) Advice {
	if w.ended && !a.Unfit { // its scenes have been asked about already
		return Advice{}
	}
	w.onTitle = a.Title
	if a.Still || a.Title { // so that no number of menus can use them up
		w.paidAt -= questionEvery
	}
	if slices.ContainsFunc(w.suspects, func(s suspect) bool { return s.pressed && s.at < a.Since }) {
		a.Racing, a.HeldBack, a.Sure = 0, false, false
	}
	a.TooLate = w.pressedAt > a.Since && (w.savedAt > a.Since || w.machine.Done())
	if a.HeldBack && a.Since > w.looked { // what comes before it would race, so it is asked about again when it has begun
		a.HeldBack, a.Sure, w.covered, w.paidAt = false, false, a.Since, w.paidAt-questionEvery
	}
	return a
}
