package board

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// A part is a device that a model can have.
type part struct {
	name   string           // recordings store it
	fitted func(Model) bool // as a rule; a sound card brings its own
	new    func() Device
}

// parts lists every device. To add one, write its file and add a line here.
var parts = []part{
	{"8259", always, func() Device { return new(controller) }},
	{"8259-2", onAT, func() Device { return new(secondController) }},
	{"timer", always, newTimer},
	{"keyboard", always, newKeyboard},
	{"port-b", always, func() Device { return new(portB) }},
	{"rtc", onAT, newBatteryClock},
	{"8237", onXT, newDMAController},
	{"video", always, newDisplay},
	{"mouse", always, newMouse},
	{"game-port", always, newGamePort},
	{"sound-card", never, newSoundCard},
}

func always(Model) bool { return true }
func never(Model) bool  { return false }
func onAT(m Model) bool { return m.AT }
func onXT(m Model) bool { return !m.AT }

// A Device is a chip or a card. It is plain data, and is handed the board to
// reach what it is wired to. Before In and Out, every Clocked device has caught up.
type Device interface {
	// Decodes reports whether a port is the device's. The answer never changes.
	Decodes(port uint16) bool
	In(b *Board, port uint16) (byte, Reading)
	// Out reports whether the write meant anything to the device.
	Out(b *Board, port uint16, v byte) bool
	// Copy returns a device in the same state that shares nothing with this one.
	Copy() Device
}

// A Clocked device does things unprompted, such as raising an interrupt.
type Clocked interface {
	// CatchUp brings the device to the present, in constant time.
	CatchUp(b *Board, now time.Duration)
	// NextEvent returns when CatchUp must next be called, or clock.Never.
	NextEvent() time.Duration
}

// A Reading says what kind of answer a port gave.
type Reading uint8

// The kinds of answer.
const (
	Unanswered Reading = iota // the bus floats
	Changing                  // another read may give something else, or this one changed the device
	Steady                    // the same until the next event or write, so a loop that polls it can be skipped
)

// A DeviceList is the names of a model's devices, with spaces between.
type DeviceList string

// withUsualDevices returns the model with all that a machine of its kind has.
func (m Model) withUsualDevices() Model {
	var names []string
	for _, p := range parts {
		if p.fitted(m) {
			names = append(names, p.name)
		}
	}
	m.Devices = DeviceList(strings.Join(names, " "))
	return m
}

func (m Model) has(name string) bool {
	return slices.Contains(strings.Fields(string(m.Devices)), name) || m.Sound.brings(name)
}

// ErrNewerDevice ends the error for a machine that a later release has described.
var ErrNewerDevice = errors.New("that this release lacks: use a newer retro")

func (m Model) checkDevices() error {
	for _, name := range append(strings.Fields(string(m.Devices)), "8259", "timer", "keyboard", "port-b", "video") {
		if !m.has(name) {
			return fmt.Errorf("machine %q lacks the device %q, which every PC has", m.Name, name)
		}
		if !slices.ContainsFunc(parts, func(p part) bool { return p.name == name }) {
			return fmt.Errorf("machine %q has a device %q %w", m.Name, name, ErrNewerDevice)
		}
	}
	return nil
}

// wiring is how the board reaches its devices. It holds no state of its own.
type wiring struct {
	decoder  [0x400]uint8 // by port, one more than the device's index; the PC decodes ten bits
	clocked  []Clocked
	portWait clock.Picos

	hasRTC    bool
	pic       *controller
	secondPIC *secondController
	timer     *timer
	keyboard  *keyboard
	portB     *portB
	dma       *dmaController
	card      *soundCard
}

// wire connects the devices that the model has. The others keep their state,
// since a live change of machine may bring them back.
func (b *Board) wire() {
	b.wiring = wiring{
		hasRTC: b.model.has("rtc"), pic: Find[*controller](b), secondPIC: Find[*secondController](b),
		timer: Find[*timer](b), keyboard: Find[*keyboard](b), portB: Find[*portB](b),
		dma: Find[*dmaController](b), card: Find[*soundCard](b),
	}
	b.portWait = b.model.portWait()
	for i, d := range b.devices {
		if !b.model.has(parts[i].name) {
			continue
		}
		if c, ok := d.(Clocked); ok {
			b.clocked = append(b.clocked, c)
		}
		for port := range b.decoder {
			if d.Decodes(uint16(port)) {
				b.decoder[port] = uint8(i + 1)
			}
		}
	}
}

// Find returns the board's first device of a type.
func Find[D Device](b *Board) (device D) {
	for _, d := range b.devices {
		if device, ok := d.(D); ok {
			return device
		}
	}
	return device
}
