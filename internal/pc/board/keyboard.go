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

	byteTime    = time.Millisecond // between two bytes on the keyboard's cable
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
}

func newKeyboard() Device { return &keyboard{nextByte: clock.Never, nextRepeat: clock.Never} }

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

func (k *keyboard) Out(*Board, uint16, byte) bool { return false }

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
	k.held[key] = down
	k.send(b.Now(), key, down)
	if down {
		k.repeating, k.nextRepeat = key, b.Now()+repeatDelay
	} else if key == k.repeating {
		k.nextRepeat = clock.Never
	}
	b.devicesChanged()
}

func (k *keyboard) send(now time.Duration, key keys.Key, down bool) {
	if key&keys.Extended != 0 {
		k.queue = append(k.queue, 0xE0)
	}
	code := key.Code()
	if !down {
		code |= 0x80
	}
	k.queue = append(k.queue, code)
	if !k.unread && k.nextByte == clock.Never {
		k.nextByte = now
	}
}

func (k *keyboard) NextEvent() time.Duration { return min(k.nextByte, k.nextRepeat) }

func (k *keyboard) CatchUp(b *Board, now time.Duration) {
	for k.nextRepeat <= now {
		if len(k.queue) == 0 {
			k.send(k.nextRepeat, k.repeating, true)
		}
		k.nextRepeat += repeatTime
	}
	if k.nextByte > now {
		return
	}
	// Chained handlers each read port 60h, and must all find the same byte.
	if b.pic.InService(irqKeyboard) {
		k.nextByte = now + byteTime
		return
	}
	k.nextByte = clock.Never
	if len(k.queue) > 0 {
		k.data, k.unread = k.queue[0], true
		k.queue = k.queue[:copy(k.queue, k.queue[1:])]
		b.pic.Set(irqKeyboard, true)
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
