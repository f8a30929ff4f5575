package inspect

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/frames"
)

// A stretch is a short part of the run, in one loop if it has any.
type stretch struct {
	frame frames.Frame
	from  *run.Snapshot
	base  *take // with nothing changed

	laps     int           // that its loop made until the next stretch
	effort   effort        // over the same time
	until    time.Duration // when its loop was last seen to run
	lasts    bool          // its loop was still running when the survey ended
	exits    bool          // the program ended in it
	doubtful bool          // what was passed over before it, as happening once, may have been a short game
	finding
}

// A rank is how far a stretch shows the game being played.
type rank uint8

const (
	oneOff  rank = iota // work that happens once, such as drawing a level
	still               // it lasts, and the picture stands still
	showing             // it lasts, and moves
	playing             // it moves things that it has drawn, and heeds the player
)

func (s *stretch) rank() rank {
	// A scene that is over sooner than this, about two seconds of an XT's, is an effect.
	const briefest = million / 2
	moving := s.base.best() == moves
	// What moves is drawn and then erased, so at least half as many changes undo as draw.
	erases := s.frame.Redraws && 3*s.base.rechanges >= s.base.changes || 3*s.base.restores >= s.base.changes
	long := s.weight() >= plentyBeats/2 && (s.effort >= briefest || s.base.length >= time.Second/4)
	switch {
	case moving && s.heedsPlayer() && s.frame.Found() && (s.lasts || erases && long):
		return playing
	case !s.lasts && !s.exits:
		return oneOff
	case moving:
		return showing
	}
	return still
}

func (s *stretch) hooks(vector byte) bool {
	b := s.base.m.Board()
	return b.Vector(vector) != b.FirstVector(vector)
}

func (s *stretch) heedsPlayer() bool {
	return s.base.account.Looks[board.ForInput] > 0 || s.hooks(0x09)
}

// isAtDepth tells the stretch's frames from another scene's calls of the same routine, which most often have another stack.
func (s *stretch) isAtDepth(b *board.Board) bool {
	return s.frame.InHandler || slices.Contains(s.base.depths, b.CPU.Reg[x86.SP])
}

// weight is how much of what a player sees is in the stretch's loop, in frames that move.
func (s *stretch) weight() int {
	return 1 + s.laps*s.base.steps/max(s.base.cadence.count, 1)
}

// The bounds of a survey.
const (
	mostStretches = 6
	searchEffort  = 3_200_000
	takeEffort    = 6 * million
	// A program that keeps the CPU busy is watched for this much once it is seen to play, and otherwise for longer.
	playEffort, surveyEffort = 30 * million, 200 * million
)

// survey follows the run from a snapshot to a time, and returns the stretches that show it best.
func (q *inquiry) survey(from *run.Snapshot, end time.Duration) []*stretch {
	var all []*stretch
	model, began, gap := from.Settings().Model, from, (end-from.Now())/8
	left := surveyEffort
	for from != nil && from.Now() < end && left > 0 && len(all) < mostStretches && q.ctx.Err() == nil {
		var frame frames.Frame
		if before := last(all); before != nil && before.lasts && before.frame.Redraws {
			frame = before.frame
			frame.Moment, frame.Since = from, from.Now()
		} else {
			frame = frames.Search{Length: end - from.Now(), Effort: searchEffort}.Find(q.ctx, from)
		}
		left -= 2 * takeEffort
		if !frame.Found() {
			if frame.Draws || frame.Moment == nil {
				break
			}
			var spent effort
			from, spent = q.nextDrawing(frame.Moment, end, left)
			left -= spent + takeEffort
			continue
		}
		m := fork(frame.Moment, model)
		m.RunUntil(frame.Since)
		s := q.newStretch(frame, m.Snapshot(frame.Moment), end)
		all = append(all, s)

		// The next is a little later or, if this loop has had its share, when the loop stops.
		same := slices.DeleteFunc(slices.Clone(all), func(o *stretch) bool { return !frame.Runs(o.frame.Marks) })
		until, most := s.from.Now()+time.Duration(len(same))*gap, 2*takeEffort
		if len(same) >= 3 {
			until, most = end, left
		}
		m = s.follow(q, model, min(until, end), most)
		for _, o := range same {
			o.until, o.lasts, o.exits = s.until, s.lasts, s.exits
		}
		for _, o := range all {
			o.lasts = o.lasts && slices.Contains(same, o)
		}
		switch {
		case frame.Redraws && s.rank() == playing:
			left = min(left, playEffort)
		case frame.Redraws && s.rank() > oneOff:
			left = min(left, 2*playEffort)
		}
		from, left = m.Snapshot(s.from), left-s.effort+takeEffort
	}
	best := oneOff
	for _, s := range all {
		best = max(best, s.rank())
	}
	if best == oneOff {
		rest := q.restOf(began, last(all), end)
		rest.doubtful = slices.ContainsFunc(all, func(s *stretch) bool { return s.heedsPlayer() && s.weight() >= plentyBeats })
		return []*stretch{rest}
	}
	return slices.DeleteFunc(all, func(s *stretch) bool { return s.rank() < best })
}

// nextDrawing runs on through loading or unpacking, and returns the machine just before it draws again, or nil.
func (q *inquiry) nextDrawing(from *run.Snapshot, end time.Duration, most effort) (_ *run.Snapshot, spent effort) {
	m := from.Restore()
	b := m.Board()
	b.Observe(board.Observer{})
	q.play(m, end, func(so effort) bool {
		a := b.Account()
		spent = so
		return a.Draws == 0 && so < most && (a.Looks[board.ForInput] < plentyBeats || so < 2*takeEffort)
	})
	if b.Account().Draws == 0 {
		return nil, spent
	}
	return m.Snapshot(from), spent
}

// newStretch films from a snapshot until there is plenty to go by, over several ticks, or until the loop stops.
func (q *inquiry) newStretch(frame frames.Frame, from *run.Snapshot, end time.Duration) *stretch {
	const shortest, longest, slower = time.Second / 4, time.Second, 16
	s, model := &stretch{frame: frame, from: from}, from.Settings().Model
	film := func() {
		s.base = q.film(fork(from, model), frame.Marks, nil, max(end-from.Now(), DefaultLength), func(t *take) bool {
			plenty := t.steps >= plentyBeats && (t.length >= longest || t.length >= shortest && t.effort >= takeEffort/4)
			spent := t.effort >= 2*takeEffort || t.effort >= takeEffort && t.steps >= plentyBeats/4
			over := from.Now()+t.length >= end && t.length >= longest && (t.steps >= fewestBeats || t.steps == 0 && !frame.Found())
			return !plenty && !spent && !over && (!frame.Found() || !t.cadence.stopped(t.m.Now()))
		})
	}
	film()
	if s.base.effort < takeEffort || s.base.steps > fewestBeats {
		return s
	}
	// It is busy and shows little. If it steps by a clock, a slower CPU sees more steps for the same effort.
	first := s.base
	if slow, err := model.WithMHz(model.Hz.MHz() / slower); err == nil {
		model = slow
		film()
	}
	if s.base.steps <= max(first.steps, fewestBeats-1) {
		s.base = first
	}
	return s
}

// follow runs on in a stretch's loop, and returns the machine at a time or where the loop has stopped.
func (s *stretch) follow(q *inquiry, model board.Model, until time.Duration, most effort) *run.Machine {
	m, ends := fork(s.from, model), cadence{last: s.from.Now()}
	if s.base.model == model && !s.base.m.Done() {
		m, ends, s.effort = fork(s.base.m.Snapshot(s.from), model), s.base.cadence, s.base.effort
	}
	b := m.Board()
	b.SetFrameMarks(s.frame.Marks)
	stop := b.Observe(board.Observer{Frame: func(f board.FrameTime) { ends.add(f.To) }})
	defer stop()
	began := effortOf(m)
	going := func() bool { return !m.Done() && !ends.stopped(m.Now()) }
	q.play(m, until, func(spent effort) bool { return spent < most && going() })
	s.until, s.laps, s.effort, s.lasts, s.exits = ends.last, ends.count, s.effort+effortOf(m)-began, going(), m.Done()
	return m
}

// restOf returns a stretch with no frame, for a run that has no loop to go by. It starts
// when start-up and any loops are over, unless the program ends before that.
func (q *inquiry) restOf(began *run.Snapshot, latest *stretch, end time.Duration) *stretch {
	model := began.Settings().Model
	m, settled := fork(began, model), began.Now()+(end-began.Now())/4
	if latest != nil {
		settled = max(settled, latest.from.Now()+latest.base.length+(end-began.Now())/8)
	}
	q.play(m, settled, upTo(playEffort))
	if m.Done() {
		s := &stretch{from: began, exits: true}
		s.base = q.film(fork(began, model), board.FrameMarks{}, nil, m.Now()-began.Now()+time.Second, func(*take) bool { return true })
		s.base.beats = [noBeat][]time.Duration{exits: s.base.beats[exits]}
		return s
	}
	s := q.newStretch(frames.Frame{}, m.Snapshot(began), end)
	s.lasts = true
	return s
}

// A verdict is what paces the program, and how that is known.
type verdict struct {
	scene *stretch // the first of those that it rests on
	finding
	calibrated bool // from power-on it adapts to the machine
}

// judge experiments on the stretches of a survey. The verdict is that of most frames.
func (q *inquiry) judge(all []*stretch) verdict {
	const mostTried = 4
	heaviest := func(a, b *stretch) int { return cmp.Compare(b.weight(), a.weight()) }
	latest := last(all)
	slices.SortStableFunc(all[:len(all)-1], heaviest)
	all = append(all[:min(len(all)-1, mostTried-1)], latest)
	each(q, all, q.experiment)

	weights := map[Pacer]int{}
	for _, s := range all {
		switch {
		case s.pacer == Unknown:
		case s.pacer == CPU && !s.lasts && max(s.era().fps, latest.era().fps) >= egaEra.fps: // by then, what races for a moment is most often an effect
			weights[CPU] += min(s.weight(), plentyBeats)
		default:
			weights[s.pacer] += s.weight()
		}
	}
	// The scene is the first clear stretch of those that stand for most, since a demo may follow the play.
	slices.SortStableFunc(all, heaviest)
	scene := slices.MaxFunc(all, func(a, b *stretch) int { return cmp.Compare(weights[a.pacer], weights[b.pacer]) })
	var clear, steps, with, against int
	for _, s := range all {
		sameLoop := s == scene || s.frame.Runs(scene.frame.Marks)
		switch {
		case s.pacer == scene.pacer && s.sure:
			if !scene.sure || (sameLoop || 2*s.weight() >= all[0].weight()) && s.from.Now() < scene.from.Now() {
				scene = s
			}
			clear, steps, with = clear+1, steps+max(s.base.steps, s.weight()), with+s.weight()
		case s.pacer == scene.pacer, !sameLoop && s.pacer != CPU && scene.pacer != CPU: // a game may have a clock for each scene
		case !sameLoop && s.lasts && weights[s.pacer] >= plentyBeats:
			against = math.MaxInt32 // the run ends in play that is paced otherwise
		default:
			against += s.weight()
		}
	}
	v := verdict{scene: scene, finding: scene.finding}
	v.sure = v.sure && !scene.doubtful && 3*int64(against) <= int64(with) && (clear > 1 || steps >= plentyBeats || len(all) == 1 && scene.lasts)
	q.findCeiling(&v)
	return v
}
