// Package guest is the game runtime's machinery: what a Go game has in place of
// the start-up code, interrupt handlers and drawing routines of a DOS game.
// Package runtime is its public face.
package guest

import (
	"math/rand/v2"
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/game/handle"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// A Guest is one Go game's view of its machine.
type Guest struct {
	machine *machine.Machine
	board   *board.Board
	model   board.Model
	game    func(*Guest) error

	hooks  hooks
	timer  timer
	loop   loop
	input  input
	canvas canvas
	player player
	random *rand.Rand

	vectorsBefore [256]board.Address
	ticksBefore   bios.Ticks
}

// Program wraps a game. The config gives its revision and, by its divisor, its design frame.
func Program(name string, config Config, game func(*Guest) error) machine.Program {
	return machine.Program{Name: name, Revision: config.Revision, Load: func(m *machine.Machine) machine.Process {
		return (*process)(load(m, config.designFrame(), game))
	}}
}

// Bind turns a game on the public runtime.PC into one on the Guest behind it.
func Bind[PC any, H handle.Holder[PC, *Guest]](game func(*PC) error) func(*Guest) error {
	return func(g *Guest) error { return game(handle.New[PC, *Guest, H](g)) }
}

// load takes the machine over at time 0, before anything is charged.
func load(m *machine.Machine, design time.Duration, game func(*Guest) error) *Guest {
	s := m.Settings()
	g := &Guest{machine: m, board: m.Board(), model: s.Model, game: game, random: rand.New(rand.NewPCG(s.Seed, 0))}
	for n := range g.vectorsBefore {
		g.vectorsBefore[n] = g.board.Vector(byte(n))
	}
	g.ticksBefore = g.board.BIOSTicks()
	g.loop.choice = s.Pacing
	g.loop.pacer = pacing.NewPacer(g, pacing.Params{Design: design, Rate: s.Rate, TimeOfDay: s.TimeOfDay(), Uptime: s.Uptime})
	g.timer.biosClock = s.BIOSClock
	g.input.mouse = Screen.Max.Div(2)
	g.canvas.reset()
	g.followTickMode()
	g.Hook(0x08, g.onTimer)
	g.Hook(0x09, g.onKeyboard)
	return g
}

// Board returns the board that the game runs on.
func (g *Guest) Board() *board.Board { return g.board }

// Machine returns the machine that the game runs on.
func (g *Guest) Machine() *machine.Machine { return g.machine }

// Rand returns the game's random source.
func (g *Guest) Rand() *rand.Rand { return g.random }

// process is the guest as the machine sees it.
type process Guest

func (p *process) Run(b *board.Board) error {
	b.CPU.Reg[x86.AX] = 0x0013
	b.Interrupt(0x10)
	return p.game((*Guest)(p))
}

func (p *process) Apply(e machine.Event) {
	g := (*Guest)(p)
	switch e.Kind {
	case machine.SetDivisor:
		g.timer.mode = g.machine.TickMode()
		g.restartShare()
	case machine.SetMachine:
		g.model = e.Model
		g.restartShare()
	case machine.SetBIOSClock:
		g.timer.biosClock = e.BIOSClock
	case machine.SetPacing:
		g.loop.choice, g.loop.restart = e.Pacing, true
		g.followTickMode()
	default:
		g.applyInput(e)
	}
}

func (p *process) Describe(s *machine.Status) {
	(*Guest)(p).describeFrames(&s.Game)
	s.Game.Clock = p.timer.ticks
	s.Game.Interrupts = p.board.InterruptTime() - p.timer.interruptsBefore
	s.Game.Since = s.Now - p.timer.shareFrom
}

// Restore leaves the PC as a well-mannered DOS game would: silent, with the old
// vectors and the standard tick, and the time of day right whatever became of it.
func (p *process) Restore() {
	b := p.board
	for n, handler := range p.vectorsBefore {
		b.SetVector(byte(n), handler)
	}
	b.SetTick(clock.DefaultDivisor, board.SquareWave)
	b.Firmware().Out(portSpeaker, 0)
	b.SetBIOSTicks(int64(p.ticksBefore) + clock.PIT.Count(b.Now())/int64(clock.DefaultDivisor))
}
