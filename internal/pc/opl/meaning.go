package opl

import "fmt"

var operatorRows = map[byte]string{
	RegCharacter: "multiple and effects", RegLevel: "level", RegAttackDecay: "attack and decay", RegSustain: "sustain and release", RegWave: "wave",
}

// Meaning says in a few words what a write does. It counts voices from 1, as the manual does.
func Meaning(reg, v byte) string {
	n := int(reg & 0xF)
	switch row := reg & 0xF0; {
	case reg >= regTimer1 && reg <= regTimerControl:
		return "the timers"
	case reg == RegTest, reg == regKeySplit:
		return "the chip's mode"
	case reg == regRhythm:
		return "the drums"
	case row == RegPitch && n < Voices:
		return fmt.Sprintf("voice %d's pitch", n+1)
	case row == RegKey && n < Voices && v&KeyOn != 0:
		return fmt.Sprintf("voice %d's key is down", n+1)
	case row == RegKey && n < Voices:
		return fmt.Sprintf("voice %d's key is up", n+1)
	case row == RegConnection && n < Voices:
		return fmt.Sprintf("voice %d's feedback", n+1)
	}
	if n, _, ok := operatorAt(reg); ok && operatorRows[reg&0xE0] != "" {
		return fmt.Sprintf("voice %d's %s", n+1, operatorRows[reg&0xE0])
	}
	return "nothing"
}
