package machine

import "github.com/retro/retro/internal/pc/board"

// A Loader readies a program on a machine at time 0.
type Loader func(*Machine) Process

// A Process is a program loaded on one machine. It is Blocking, or else x86
// code that the board runs, and then it is the board's Resident.
type Process interface {
	// Apply is told of each event, after the machine has done its part.
	Apply(Event)
	// TickMode is the mode in which counter 0 is to take a new divisor.
	TickMode() board.TickMode
	// Restore puts back, free of charge, whatever the program took over. It follows an ordinary end.
	Restore()
}

// A Blocking process is a Go function, which runs on a goroutine of its own.
type Blocking interface {
	Process
	// Run is the program. Time passes only inside its calls on the board.
	Run(*board.Board) error
	// Finish is told that the run is over, and that what the function still does is no part of it.
	Finish()
}
