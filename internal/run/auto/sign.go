package auto

import (
	"time"

	"github.com/retro/retro/internal/pc/board"
)

// A sign tells from a running machine's account when a scene may be racing, and so is worth an experiment.
// It costs next to nothing, and is often wrong: loading looks the same. The zero value is ready.
type sign struct {
	board  *board.Board
	stop   func()
	at     time.Duration
	before board.Account
}

// Look reports whether the scene may have been racing since the last look that had enough time to go by:
// the program drew, and either was busy for most of the time or draws as games for the first PCs did.
func (s *sign) Look(b *board.Board) (suspect bool) {
	const shortest = time.Second / 20
	if b != s.board {
		s.Stop()
		*s = sign{board: b, stop: b.Observe(board.Observer{}), at: b.Now(), before: b.Account()}
	}
	length := b.Now() - s.at
	if length < shortest {
		return false
	}
	a := b.Account().Less(s.before)
	s.at, s.before = b.Now(), b.Account()
	// Reading a port over and over is as often work, as for a joystick or against snow.
	waited := a.Waiting() - a.Waited[board.ForLine] - a.Waited[board.ForCounter] - a.Waited[board.ForStopwatch]
	return a.Draws > 0 && (2*waited < length || b.VGA.ShowsCGAGraphics() && b.Model().AT)
}

// Stop closes the account, unless others keep it open.
func (s *sign) Stop() {
	if s.board != nil {
		s.stop()
	}
	*s = sign{}
}
