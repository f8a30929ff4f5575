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
	"github.com/retro/retro/internal/pc/rtc"
	"github.com/retro/retro/internal/pc/x86"
)

// A Guest is one Go game's view of its machine.
type Guest struct {
	Revision string // of the game, as its program has it
	Saved    Saved
	Scores   Scores

	choices Choices
	board   *board.Board
	model   board.Model
	timed   timedLoop
	game    func(*Guest) error

	hooks   hooks
	rtc     rtcCounter
	timer   timer
	loop    loop
	input   input
	canvas  canvas
	player  player
	sampler sampler
	random  *rand.Rand
	final   *Status

	vectorsBefore [256]board.Address
	ticksBefore   bios.Ticks
}

// Bind turns a game on the public runtime.PC into one on the Guest behind it.
func Bind[PC any, P interface {
	*PC
	handle.Holder[*Guest]
}](game func(P) error) func(*Guest) error {
	return func(g *Guest) error {
		pc := P(new(PC))
		*handle.Slot(pc) = g
		return game(pc)
	}
}

// Load takes a machine over at time 0, before anything is charged. Design is the frame that the game was written for.
func Load(m *machine.Machine, c Choices, design time.Duration, game func(*Guest) error) *Guest {
	s := m.Settings()
	g := &Guest{board: m.Board(), model: s.Model, choices: c, game: game, random: rand.New(rand.NewPCG(c.Seed, 0))}
	for n := range g.vectorsBefore {
		g.vectorsBefore[n] = g.board.Vector(byte(n))
	}
	g.ticksBefore = g.board.BIOSTicks()
	g.loop.pacer = pacing.NewPacer(g, pacing.Params{Design: design, Rate: c.Rate, TimeOfDay: s.TimeOfDay(), Uptime: c.Uptime, DelayLoops: c.DelayLoops})
	g.input.mouse = Screen.Max.Div(2)
	g.canvas.reset()
	g.player.effect.notes = make([]Note, 0, usualEffect)
	g.followTickMode()
	g.Hook(0x08, g.onTimer)
	g.Hook(0x09, g.onKeyboard)
	return g
}

// Board returns the board that the game runs on.
func (g *Guest) Board() *board.Board { return g.board }

// Choices returns the choices, with live changes applied.
func (g *Guest) Choices() Choices { return g.choices }

// Rand returns the game's random source.
func (g *Guest) Rand() *rand.Rand { return g.random }

// Run implements machine.Blocking.
func (g *Guest) Run(b *board.Board) error {
	b.CPU.Reg[x86.AX] = 0x0013
	b.Interrupt(0x10)
	return g.game(g)
}

// Apply implements machine.Process.
func (g *Guest) Apply(e machine.Event) {
	switch e.Kind {
	case machine.SetDivisor:
		g.stopSampler()
		g.restartShare()
	case machine.SetMachine:
		g.model = e.Model
		g.sampler.values = nil // its rate may be too much for the new machine
		g.restartShare()
	default:
		g.applyInput(e)
	}
	switch own := e.Own.(type) {
	case *Arrival:
		g.Saved.receive(own)
	case BIOSClock:
		g.choices.BIOSClock = own
	case pacing.Choice:
		g.choices.Pacing, g.loop.restart = own, true
		g.followTickMode()
	}
}

// Restore leaves the PC as a well-mannered DOS game would: silent, with the old
// vectors and the standard tick, and the time of day right whatever became of it.
func (g *Guest) Restore() {
	b := g.board
	for n, handler := range g.vectorsBefore {
		b.SetVector(byte(n), handler)
	}
	if g.rtc.unhook != nil {
		b.SetRTC(func(c *rtc.Chip) { c.Write(rtc.B, c.Read(rtc.B)&^rtc.Periodic) })
	}
	b.SetTick(clock.DefaultDivisor, board.SquareWave)
	b.Firmware().Out(portSpeaker, 0)
	g.hushCard()
	b.SetBIOSTicks(int64(g.ticksBefore) + clock.PIT.Count(b.Now())/int64(clock.DefaultDivisor))
}
