package board

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/pc/pic"
)

const (
	irqKeyboard pic.IRQ = 1

	byteTime    = time.Millisecond       // between two bytes on the keyboard's cable
	replyTime   = 100 * time.Microsecond // a guess: programs count on a reply within a few milliseconds, and not at once
	repeatDelay = 500 * time.Millisecond
	repeatTime  = 91_743 * time.Microsecond // 10.9 a second

	// longestQueue bounds the bytes that wait for a program which reads none.
	// Releases are never dropped, so no key is left stuck.
	longestQueue = 256
)

// keyboard is the keyboard with its controller: one byte at a time at port 60h.
type keyboard struct {
	queue    []byte
	data     byte
	unread   bool
	nextByte time.Duration

	held       [256]bool
	repeating  keys.Key
	nextRepeat time.Duration

	commands
}

func newKeyboard() Device {
	k := &keyboard{nextByte: clock.Never, nextRepeat: clock.Never, commands: commands{commandByte: usualCommandByte}}
	k.setDefaults()
	return k
}

func (k *keyboard) Decodes(port uint16) bool { return port&^4 == 0x60 }

func (k *keyboard) In(b *Board, port uint16) (byte, Reading) {
	switch {
	case port == 0x60 && k.unread:
		b.takeKeyByte()
		return k.data, Changing
	case port == 0x60:
		return k.data, Steady
	case b.model.AT:
		return 0x14 | bitIf(k.unread, 1), Steady // self-test passed, not locked, a byte waits
	}
	return 0, Unanswered
}

func (k *keyboard) Copy() Device {
	twin := *k
	twin.queue = slices.Clone(k.queue)
	return &twin
}

// SetKey presses or releases a key now.
func (b *Board) SetKey(key keys.Key, down bool) {
	k := b.keyboard
	if k.held[key] == down || down && len(k.queue) >= longestQueue {
		return
	}
	if k.held[key] = down; down {
		b.Signal(KeyPressed, int64(key))
	}
	k.send(b.Now(), key, down)
	if down && key != keys.Pause {
		k.repeating, k.nextRepeat = key, b.Now()+k.delay
	} else if key == k.repeating || down {
		k.nextRepeat = clock.Never
	}
	b.devicesChanged()
}

func (k *keyboard) send(now time.Duration, key keys.Key, down bool) {
	code := key.Code() | bitIf(!down, 0x80)
	switch {
	case k.silenced, key == keys.Pause && !down:
		return
	case key == keys.Pause && (k.held[keys.Ctrl] || k.held[keys.Extended|keys.Ctrl]): // Break
		k.queue = append(k.queue, 0xE0, 0x46, 0xE0, 0xC6)
	case key == keys.Pause: // to an old BIOS, Ctrl and Num Lock pressed and released
		k.queue = append(k.queue, 0xE1, 0x1D, 0x45, 0xE1, 0x9D, 0xC5)
	case key&keys.Extended != 0:
		k.queue = append(k.queue, 0xE0, code)
	default:
		k.queue = append(k.queue, code)
	}
	k.wake(now)
}

// wake has the next byte sent at a time, unless one is on its way or is still to be read.
func (k *keyboard) wake(at time.Duration) {
	if !k.unread && k.nextByte == clock.Never {
		k.nextByte = at
	}
}

func (k *keyboard) NextEvent() time.Duration { return min(k.nextByte, k.nextRepeat) }

func (k *keyboard) CatchUp(b *Board, now time.Duration) {
	for k.nextRepeat <= now {
		if len(k.queue) == 0 {
			k.send(k.nextRepeat, k.repeating, true)
		}
		k.nextRepeat += k.period
	}
	if k.nextByte > now {
		return
	}
	// Chained handlers each read port 60h, and must all find the same byte.
	if b.pic.InService(irqKeyboard) && k.replies == 0 {
		k.nextByte = now + byteTime
		return
	}
	k.nextByte = clock.Never
	if k.replies > 0 || len(k.queue) > 0 && k.commandByte&keyboardOff == 0 {
		k.data, k.unread, k.replies = k.queue[0], true, max(k.replies-1, 0)
		k.queue = k.queue[:copy(k.queue, k.queue[1:])]
		b.pic.Set(irqKeyboard, k.commandByte&keyboardIRQOn != 0)
	}
}

// takeKeyByte lets the next byte come. Reading port 60h does it, as does the XT's pulse on port 61h.
func (b *Board) takeKeyByte() {
	if k := b.keyboard; k.unread {
		k.unread, k.nextByte = false, b.Now()+byteTime
		b.pic.Set(irqKeyboard, false)
	}
}

// FlipLock changes Num Lock or Caps Lock in the BIOS's shift state, with no key for a program
// to see. It flips rather than sets, so it does not matter whether a press is still on its way.
func (b *Board) FlipLock(key keys.Key) {
	const shiftState = 0x417
	bit := byte(0x20)
	if key == keys.CapsLock {
		bit = 0x40
	}
	b.Memory.Poke(shiftState, b.Memory.Peek(shiftState)^bit)
}
