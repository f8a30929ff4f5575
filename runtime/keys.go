package runtime

// A Key is a key, named by its place on a US keyboard, or a mouse or gamepad button.
// A key's value is its scancode. The window keeps the function keys for itself,
// unless [Config.Bare] is set.
type Key uint8

// The keys. The cursor keys and their twins on the keypad count as one.
const (
	KeyEsc          Key = 0x01
	Key1            Key = 0x02
	Key2            Key = 0x03
	Key3            Key = 0x04
	Key4            Key = 0x05
	Key5            Key = 0x06
	Key6            Key = 0x07
	Key7            Key = 0x08
	Key8            Key = 0x09
	Key9            Key = 0x0A
	Key0            Key = 0x0B
	KeyMinus        Key = 0x0C
	KeyEquals       Key = 0x0D
	KeyBackspace    Key = 0x0E
	KeyTab          Key = 0x0F
	KeyQ            Key = 0x10
	KeyW            Key = 0x11
	KeyE            Key = 0x12
	KeyR            Key = 0x13
	KeyT            Key = 0x14
	KeyY            Key = 0x15
	KeyU            Key = 0x16
	KeyI            Key = 0x17
	KeyO            Key = 0x18
	KeyP            Key = 0x19
	KeyLeftBracket  Key = 0x1A
	KeyRightBracket Key = 0x1B
	KeyEnter        Key = 0x1C
	KeyCtrl         Key = 0x1D
	KeyA            Key = 0x1E
	KeyS            Key = 0x1F
	KeyD            Key = 0x20
	KeyF            Key = 0x21
	KeyG            Key = 0x22
	KeyH            Key = 0x23
	KeyJ            Key = 0x24
	KeyK            Key = 0x25
	KeyL            Key = 0x26
	KeySemicolon    Key = 0x27
	KeyQuote        Key = 0x28
	KeyBackquote    Key = 0x29
	KeyLeftShift    Key = 0x2A
	KeyBackslash    Key = 0x2B
	KeyZ            Key = 0x2C
	KeyX            Key = 0x2D
	KeyC            Key = 0x2E
	KeyV            Key = 0x2F
	KeyB            Key = 0x30
	KeyN            Key = 0x31
	KeyM            Key = 0x32
	KeyComma        Key = 0x33
	KeyPeriod       Key = 0x34
	KeySlash        Key = 0x35
	KeyRightShift   Key = 0x36
	KeyAlt          Key = 0x38
	KeySpace        Key = 0x39
	KeyF1           Key = 0x3B
	KeyF2           Key = 0x3C
	KeyF3           Key = 0x3D
	KeyF4           Key = 0x3E
	KeyF5           Key = 0x3F
	KeyF6           Key = 0x40
	KeyF7           Key = 0x41
	KeyF8           Key = 0x42
	KeyF9           Key = 0x43
	KeyF10          Key = 0x44
	KeyHome         Key = 0x47
	KeyUp           Key = 0x48
	KeyPageUp       Key = 0x49
	KeyLeft         Key = 0x4B
	KeyRight        Key = 0x4D
	KeyEnd          Key = 0x4F
	KeyDown         Key = 0x50
	KeyPageDown     Key = 0x51
	KeyInsert       Key = 0x52
	KeyDelete       Key = 0x53
	KeyF11          Key = 0x57
	KeyF12          Key = 0x58

	KeyIntlBackslash Key = 0x56 // beside the left Shift, on all but US keyboards
)

// The mouse's and gamepad's buttons.
const (
	MouseLeft Key = 0x60 + iota
	MouseRight
	PadA
	PadB
	PadX
	PadY
	PadStart
	PadBack
)
