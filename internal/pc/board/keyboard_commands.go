package board

import (
	"slices"
	"time"
)

// What the keyboard says to a command.
const (
	replyAck    = 0xFA
	replyPassed = 0xAA
	replyResend = 0xFE
)

// Bits of the 8042's command byte, as the BIOS sets it.
const (
	keyboardIRQOn    = 0x01
	keyboardOff      = 0x10
	translateToSet1  = 0x40
	usualCommandByte = keyboardIRQOn | 0x04 | translateToSet1
)

// commands is what an AT's keyboard and its 8042 keep of what they have been told.
type commands struct {
	commandByte byte
	awaiting    byte // the command whose data comes next at port 60h, or 0
	silenced    bool // the keyboard has been told to stop scanning
	replies     int  // how many bytes at the head of the queue are replies

	delay, period time.Duration // of a held key's repeats
}

func (c *commands) setDefaults() { c.delay, c.period, c.silenced = repeatDelay, repeatTime, false }

// Out takes a command. The XT's keyboard only talks.
func (k *keyboard) Out(b *Board, port uint16, v byte) bool {
	awaiting := k.awaiting
	switch k.awaiting = 0; {
	case !b.model.AT:
		return false
	case port == 0x64:
		return k.obeyController(b.Now(), v)
	case awaiting != 0:
		return k.takeData(b.Now(), awaiting, v)
	}
	k.obey(b.Now(), v)
	return true
}

func (k *keyboard) obey(now time.Duration, command byte) {
	switch command {
	case 0xED, 0xF0, 0xF3:
		k.awaiting = command
		k.reply(now, replyAck)
	case 0xEE: // echo
		k.reply(now, command)
	case 0xF2: // who are you? The 8042 translates 83h to 41h.
		k.reply(now, replyAck, 0xAB, 0x41)
	case 0xF4, 0xF5, 0xF6, 0xFF: // enable, disable, defaults, reset
		if command != 0xF4 {
			k.setDefaults()
		}
		k.queue, k.silenced = k.queue[:k.replies], command == 0xF5
		if k.reply(now, replyAck); command == 0xFF {
			k.reply(now, replyPassed)
		}
	case replyResend:
		k.reply(now, k.data)
	default:
		k.reply(now, replyResend)
	}
}

// takeData reports false for what would need another set of scancodes, or an A20 gate.
func (k *keyboard) takeData(now time.Duration, command, v byte) bool {
	switch command {
	case 0x60:
		k.commandByte = v
		k.wake(now)
		return v&translateToSet1 != 0
	case 0xD1:
		return false
	case 0xD2: // as if the keyboard had sent it
		k.reply(now, v)
		return true
	case 0xF3:
		const unit = time.Second / 240
		k.delay, k.period = time.Duration(v>>5&3+1)*250*time.Millisecond, time.Duration(8+v&7)<<(v>>3&3)*unit
	}
	if k.reply(now, replyAck); command == 0xF0 && v == 0 {
		k.reply(now, 0x41) // set 2, as the 8042 translates it
	}
	return command != 0xF0 || v&^2 == 0
}

func (k *keyboard) obeyController(now time.Duration, command byte) bool {
	switch command {
	case 0x20:
		k.reply(now, k.commandByte)
	case 0x60, 0xD1, 0xD2:
		k.awaiting = command
	case 0xAA: // self test
		k.reply(now, 0x55)
	case 0xAB: // interface test
		k.reply(now, 0)
	case 0xC0: // its input port: not locked, a colour card, no test jumper
		k.reply(now, 0xB0)
	case 0xD0: // its output port: the A20 gate is shut
		k.reply(now, 0xCD)
	case 0xAD:
		k.commandByte |= keyboardOff
	case 0xAE:
		k.commandByte &^= keyboardOff
		k.wake(now)
	default:
		return false
	}
	return true
}

// reply puts bytes ahead of the keys that wait.
func (k *keyboard) reply(now time.Duration, codes ...byte) {
	if k.replies < longestQueue {
		k.queue, k.replies = slices.Insert(k.queue, k.replies, codes...), k.replies+len(codes)
		k.wake(now + replyTime)
	}
}
