package board

import (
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

// SetKey presses or releases a key now.
func (b *Board) SetKey(key keys.Key, down bool) {
	k := &b.keyboard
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

func (b *Board) syncKeyboard(now time.Duration) {
	k := &b.keyboard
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
	if k := &b.keyboard; k.unread {
		k.unread, k.nextByte = false, b.Now()+byteTime
		b.pic.Set(irqKeyboard, false)
		b.devicesChanged()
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
