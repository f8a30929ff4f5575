// Package opcode names the first bytes of the x86 instructions that our ROM stubs are written in.
package opcode

// The conditional jumps and JMP take a one-byte distance.
const (
	PushAX, PopAX = 0x50, 0x58
	PushCX, PopCX = 0x51, 0x59
	PushDX, PopDX = 0x52, 0x5A
	PushBX, PopBX = 0x53, 0x5B
	PushBP, PopBP = 0x55, 0x5D
	PushSI, PopSI = 0x56, 0x5E
	PushDI, PopDI = 0x57, 0x5F
	PushES, PopES = 0x06, 0x07
	PushDS, PopDS = 0x1E, 0x1F
	PushF, PopF   = 0x9C, 0x9D
	CLC           = 0xF8
	CLI, STI      = 0xFA, 0xFB
	NOP, HLT      = 0x90, 0xF4
	INT, IRET     = 0xCD, 0xCF
	JC, JNC       = 0x72, 0x73
	JZ            = 0x74
	JMP, JMPFar   = 0xEB, 0xEA
	JMPNear       = 0xE9
	CallFar       = 0x9A
	RETF          = 0xCB
	MovAL, OutAL  = 0xB0, 0xE6
	MovAH         = 0xB4
)
