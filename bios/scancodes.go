package bios

// The US layout, indexed by scancode.
const (
	plainKeys   = "\x00\x1b1234567890-=\b\tqwertyuiop[]\r\x00asdfghjkl;'`\x00\\zxcvbnm,./\x00*\x00 "
	shiftedKeys = "\x00\x1b!@#$%^&*()_+\b\x00QWERTYUIOP{}\r\x00ASDFGHJKL:\"~\x00|ZXCVBNM<>?\x00*\x00 "
	keypadKeys  = "789-456+1230."
	// keypadWithCtrl holds the codes that Ctrl gives the keypad's cursor keys.
	keypadWithCtrl = "\x77\x8d\x84\x8e\x73\x8f\x74\x90\x75\x91\x76\x92\x93"

	firstDigit, lastDigit = 0x02, 0x0D
	firstF, lastF         = 0x3B, 0x44
	firstKeypad           = 0x47
	backslash, isoKey     = 0x2B, 0x56 // the second is beside the left Shift, on all but US keyboards
	f11, f12              = 0x57, 0x58
)

// translate gives the word that INT 16h returns for a key, its scancode over
// its character, or 0 for a key that is not buffered.
func translate(code, shift byte, prefixed bool) uint16 {
	switch {
	case code == 0 || shiftBits[code] != 0:
		return 0
	case int(code) < len(plainKeys):
		return typewriterKey(code, shift)
	case code == isoKey:
		return pair(code, byte(typewriterKey(backslash, shift)))
	case code >= firstF && code <= lastF:
		return pair(code+byModifier(shift, 0, 0x19, 0x23, 0x2D), 0)
	case code == f11 || code == f12:
		return pair(code+byModifier(shift, 0x2E, 0x30, 0x32, 0x34), 0)
	case code >= firstKeypad && int(code-firstKeypad) < len(keypadKeys):
		return keypadKey(code, shift, prefixed)
	}
	return 0
}

func shifted(shift byte) bool { return shift&(shiftLeft|shiftRight) != 0 }

// byModifier picks by the strongest modifier held.
func byModifier(shift, plain, withShift, withCtrl, withAlt byte) byte {
	switch {
	case shift&shiftAlt != 0:
		return withAlt
	case shift&shiftCtrl != 0:
		return withCtrl
	case shifted(shift):
		return withShift
	}
	return plain
}

func typewriterKey(code, shift byte) uint16 {
	lower, upper := plainKeys[code], shiftedKeys[code]
	if shift&shiftAlt != 0 && code >= firstDigit && code <= lastDigit {
		return pair(code+0x76, 0)
	}
	if shift&lockCaps != 0 && lower >= 'a' && lower <= 'z' {
		lower, upper = upper, lower
	}
	var control, alt byte
	switch {
	case lower == ' ':
		control, alt = ' ', ' '
	case lower == '\r':
		control = '\n'
	case lower == '\b':
		control = 0x7F
	case lower == 0x1B || lower >= 'A' && lower != '`':
		control = lower & 0x1F
	}
	return pair(code, byModifier(shift, lower, upper, control, alt))
}

func keypadKey(code, shift byte, prefixed bool) uint16 {
	char := keypadKeys[code-firstKeypad]
	switch {
	case shift&shiftCtrl != 0:
		return pair(keypadWithCtrl[code-firstKeypad], 0)
	case char == '-' || char == '+', !prefixed && (shift&lockNum != 0) != shifted(shift):
		return pair(code, char)
	}
	return pair(code, 0)
}

func keypadDigit(code byte) (digit byte, ok bool) {
	if code < firstKeypad || int(code-firstKeypad) >= len(keypadKeys) {
		return 0, false
	}
	digit = keypadKeys[code-firstKeypad] - '0'
	return digit, digit <= 9
}

// translateEnhanced is translate as the ring holds keys on a BIOS that knows 101
// of them: the grey ones are told apart, and more combinations have codes.
func translateEnhanced(code, shift byte, prefixed bool) uint16 {
	const tab, enter, slash, star, minus, plus = 0x0F, 0x1C, 0x35, 0x37, 0x4A, 0x4E
	key := translate(code, shift, prefixed)
	alt, ctrl := shift&shiftAlt != 0, shift&(shiftAlt|shiftCtrl) == shiftCtrl
	switch typewriter := int(code) < len(plainKeys) || code == isoKey; {
	case key == 0:
	case prefixed && code == enter:
		return pair(byModifier(shift, prefixCode, prefixCode, prefixCode, 0xA6), byte(key))
	case prefixed && code == slash:
		return pair(byModifier(shift, prefixCode, prefixCode, 0x95, 0xA4), byModifier(shift, '/', '/', 0, 0))
	case prefixed && !typewriter && alt:
		return pair(code+0x50, 0)
	case prefixed && !typewriter:
		return key | prefixCode
	case code == tab && (alt || ctrl):
		return pair(byModifier(shift, 0, 0, 0x94, 0xA5), 0)
	case code == star && ctrl:
		return pair(0x96, 0)
	case code == keypad5 && key == pair(code, 0), alt && (code == minus || code == plus):
		return pair(code, enhancedOnly)
	case alt && code >= firstKeypad && code < isoKey:
		return 0
	case alt && typewriter && key == pair(code, 0) && (code == isoKey || plainKeys[code] < 'a'):
		return pair(code, enhancedOnly)
	case ctrl && typewriter && byte(key) == 0:
		return [0x80]uint16{0x03: 0x0300, 0x07: 0x071E, 0x0C: 0x0C1F}[code]
	}
	return key
}

// present turns a word of the ring into what INT 16h gives, and reports whether the caller is to see it.
func present(key uint16, enhanced bool) (uint16, bool) {
	const lastOldCode, enter, slash = 0x84, 0x1C, 0x35
	code, char := high(key), byte(key)
	switch {
	case code == 0: // typed as Alt and digits
	case char == enhancedOnly:
		return pair(code, 0), enhanced
	case enhanced:
	case code == prefixCode && char == '/':
		return pair(slash, char), true
	case code == prefixCode:
		return pair(enter, char), true
	case char == prefixCode:
		return pair(code, 0), code <= lastOldCode
	default:
		return key, code <= lastOldCode
	}
	return key, true
}
