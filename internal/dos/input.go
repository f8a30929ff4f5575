package dos

import (
	"image"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/dos/mouse"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/opcode"
)

// Apply passes input to the mouse and the game port. Any use of the gamepad shows that it is there.
func (p *process) Apply(e machine.Event) {
	if arrival, ok := e.Own.(drive.Arrival); ok && p.dos != nil {
		p.dos.disk.Receive(arrival)
	}
	b := p.board
	switch m, stick := b.Mouse(), b.GamePort(); {
	case m != nil && e.Kind == machine.MoveMouse:
		const far = 1 << 16 // off the screen, and safe to multiply
		pixel := image.Pt(min(max(e.X, -far), far), min(max(e.Y, -far), far))
		m.Move(b, pixel.Mul(machine.Eighths).Add(image.Pt(int(e.EighthsX), int(e.EighthsY))))
	case m != nil && e.Kind == machine.SetButton && e.Button <= machine.MouseRight:
		m.SetButton(b, int(e.Button-machine.MouseLeft), e.Down)
	case stick == nil:
	case e.Kind == machine.PlugPad:
		stick.Plug(b, e.Down)
	case e.Kind == machine.MoveStick:
		stick.Plug(b, true)
		stick.Move(e.X, e.Y)
	case e.Kind == machine.SetButton && e.Button >= machine.PadA && e.Button <= machine.PadY:
		stick.Plug(b, true)
		stick.SetButton(int(e.Button-machine.PadA), e.Down)
	}
}

// mouseDriver is the driver as DOS has it loaded. It leaves the mouse alone until a program calls it.
type mouseDriver struct {
	mouse.Driver
	started  bool
	modeSets int // that it has heard of
}

// addMouseDriver puts INT 33h and the mouse's interrupt in the ROM. The EOI follows the
// program's handler, so that is never entered twice, and the timer can interrupt it.
func (k *kernel) addMouseDriver() {
	b := k.board
	b.SetVector(0x33, k.addTrap(func(p *process) { p.dos.callMouse() }))
	b.AddCode(opcode.IRET)

	end := b.AddCode(opcode.CLI, opcode.MovAL, 0x20, opcode.OutAL, 0x20,
		opcode.PopES, opcode.PopDS, opcode.PopBP, opcode.PopDI, opcode.PopSI, opcode.PopDX, opcode.PopCX, opcode.PopBX, opcode.PopAX, opcode.IRET)
	b.SetVector(8+byte(board.IRQMouse), b.AddCode(opcode.STI,
		opcode.PushAX, opcode.PushBX, opcode.PushCX, opcode.PushDX, opcode.PushSI, opcode.PushDI, opcode.PushBP, opcode.PushDS, opcode.PushES))
	k.addTrap(func(p *process) { p.dos.mouseInterrupt(end) })
}

func (k *kernel) callMouse() {
	const portMask = 0x21
	r, before, device := k.board.Registers(), k.mouse, board.Find[*board.Mouse](k.board)
	device.InUse = device.InUse || !mouse.IsReset(r.AX)
	k.board.Charge(callInstructions * k.board.Model().Instruction)
	k.noticeModeSet()
	if !k.mouse.started || mouse.IsReset(r.AX) {
		k.mouse.started = true
		k.mouse.Reset(k.bus, device.Enable())
		k.bus.Out(portMask, k.bus.In(portMask)&^(1<<board.IRQMouse))
	}
	if k.mouse.Call(k.bus, &r); k.mouse == before {
		k.board.ReadOnlyTrap()
	}
	k.board.SetRegisters(r)
}

// noticeModeSet stands in for the hook that a real driver has on INT 10h.
func (k *kernel) noticeModeSet() {
	if sets := k.board.ModeSets(); sets != k.mouse.modeSets {
		k.mouse.modeSets = sets
		k.mouse.ModeSet(k.bus)
	}
}

func (k *kernel) mouseInterrupt(end board.Address) {
	r, next := k.board.Registers(), end
	k.board.Charge(callInstructions * k.board.Model().Instruction)
	if report, ok := board.Find[*board.Mouse](k.board).Take(k.board); ok {
		k.noticeModeSet()
		if handler, call := k.mouse.Interrupt(k.bus, report, &r); call {
			r.SP, r.DS, next = r.SP-4, dataSegment, handler
			k.setPointer(at(r.SS, r.SP), end)
		}
	}
	k.board.SetRegisters(r)
	k.board.Jump(next)
}
