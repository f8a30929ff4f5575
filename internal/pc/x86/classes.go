package x86

// A class is a set of instructions that use their operands alike, and take the same time.
type class uint8

const (
	classInvalid   class = iota // an instruction that faults as it is decoded
	classProtected              // one that works only in protected mode
	classIntoRM                 // ADD to XOR
	classIntoRegister
	classImmediate
	classCompareRM
	classCompareRegister
	classCompareImmediate
	classTest
	classTestImmediate
	classCount // INC and DEC
	classUnary // NOT and NEG
	classCBW
	classCWD
	classAdjust // DAA to AAS, and SALC
	classAAM
	classAAD
	classMultiply8 // MUL and IMUL
	classMultiply16
	classMultiply32
	classMultiplyInto // IMUL into any register
	classDIV8
	classDIV16
	classDIV32
	classIDIV8
	classIDIV16
	classIDIV32
	classShiftOnce
	classShiftByCL
	classShiftImmediate
	classCarryOnce // RCL and RCR
	classCarryMany
	classShiftDouble
	classBitTest
	classBitTestImmediate
	classBitChange // BTS, BTR and BTC
	classBitChangeImmediate
	classBitScan
	classSetIf
	classBSWAP
	classXADD
	classCMPXCHG
	classExchange8 // CMPXCHG8B

	classMoveToRM
	classMoveToRegister
	classMoveImmediate
	classFromSegment
	classToSegment
	classExtend // MOVZX and MOVSX
	classLEA
	classLoadPointer
	classExchange
	classNOP
	classXLAT
	classFlagsAH // LAHF and SAHF
	classFlag    // CLC and its like
	classInterruptFlag
	classIN
	classOUT

	classPush
	classPushImmediate
	classPushSegment
	classPUSHF
	classPUSHA
	classPop
	classPopSegment
	classPOPF
	classPOPA
	classENTER
	classLEAVE

	classMOVS
	classCMPS
	classSTOS
	classLODS
	classSCAS
	classINS
	classOUTS

	classJumpIf
	classLoop
	classLoopWhile
	classJCXZ
	classINTO
	classJump
	classJumpRM
	classJumpFar
	classJumpFarRM
	classCall
	classCallRM
	classCallFar
	classCallFarRM
	classReturn
	classReturnFar
	classINT
	classIRET
	classBound

	classHLT
	classWAIT
	classEscape // for a coprocessor
	classTrap   // into the Go half of the ROM
	classTable  // LGDT and its like
	classStatusWord
	classSpecial       // MOV with a control, debug or test register
	classInvalidate    // of a cache
	classModelRegister // RDTSC, RDMSR and WRMSR
	classCPUID
)

// usage is what a class does with its operands, and with IP.
type usage uint8

const (
	readsRM usage = 1 << iota
	writesRM
	readsReg
	writesReg
	atomic // LOCK may stand before it
	jumps
	mayJump

	changesRM  = readsRM | writesRM
	changesReg = readsReg | writesReg
)

// registers is a set of the general registers, a bit for each.
type registers uint8

const (
	axAndDX registers = 1<<AX | 1<<DX
	siAndDI registers = 1<<SI | 1<<DI
)

// pairing says where in a Pentium's pair of instructions a class can stand.
type pairing uint8

const (
	first pairing = 1 << iota
	second
	either = first | second
)

// A trait is what the timing models need to know of a class.
type trait struct {
	uses          usage
	pairs         pairing
	sets, points  registers // those that it writes, and addresses memory by, without naming them
	pushes, pops  uint8
	loads, stores uint8 // accesses to memory other than those, and than the r/m operand
}

var traits = [256]trait{
	classIntoRM:             {uses: changesRM | readsReg | atomic, pairs: either},
	classIntoRegister:       {uses: readsRM | changesReg, pairs: either},
	classImmediate:          {uses: changesRM | atomic, pairs: either},
	classCompareRM:          {uses: readsRM | readsReg, pairs: either},
	classCompareRegister:    {uses: readsRM | readsReg, pairs: either},
	classCompareImmediate:   {uses: readsRM, pairs: either},
	classTest:               {uses: readsRM | readsReg, pairs: either},
	classTestImmediate:      {uses: readsRM, pairs: either},
	classCount:              {uses: changesRM | atomic, pairs: either},
	classUnary:              {uses: changesRM | atomic},
	classCBW:                {sets: 1 << AX},
	classCWD:                {sets: 1 << DX},
	classAdjust:             {sets: 1 << AX},
	classAAM:                {sets: 1 << AX},
	classAAD:                {sets: 1 << AX},
	classMultiply8:          {uses: readsRM, sets: 1 << AX},
	classMultiply16:         {uses: readsRM, sets: axAndDX},
	classMultiply32:         {uses: readsRM, sets: axAndDX},
	classMultiplyInto:       {uses: readsRM | writesReg},
	classDIV8:               {uses: readsRM, sets: 1 << AX},
	classDIV16:              {uses: readsRM, sets: axAndDX},
	classDIV32:              {uses: readsRM, sets: axAndDX},
	classIDIV8:              {uses: readsRM, sets: 1 << AX},
	classIDIV16:             {uses: readsRM, sets: axAndDX},
	classIDIV32:             {uses: readsRM, sets: axAndDX},
	classShiftOnce:          {uses: changesRM, pairs: first},
	classShiftByCL:          {uses: changesRM},
	classShiftImmediate:     {uses: changesRM, pairs: first},
	classCarryOnce:          {uses: changesRM, pairs: first},
	classCarryMany:          {uses: changesRM},
	classShiftDouble:        {uses: changesRM | readsReg},
	classBitTest:            {uses: readsRM | readsReg},
	classBitTestImmediate:   {uses: readsRM},
	classBitChange:          {uses: changesRM | readsReg | atomic},
	classBitChangeImmediate: {uses: changesRM | atomic},
	classBitScan:            {uses: readsRM | writesReg},
	classSetIf:              {uses: writesRM},
	classBSWAP:              {uses: changesRM},
	classXADD:               {uses: changesRM | changesReg | atomic},
	classCMPXCHG:            {uses: changesRM | readsReg | atomic, sets: 1 << AX},
	classExchange8:          {uses: changesRM | atomic, sets: axAndDX},

	classMoveToRM:       {uses: writesRM | readsReg, pairs: either},
	classMoveToRegister: {uses: readsRM | writesReg, pairs: either},
	classMoveImmediate:  {uses: writesRM, pairs: either},
	classFromSegment:    {uses: writesRM},
	classToSegment:      {uses: readsRM},
	classExtend:         {uses: readsRM | writesReg},
	classLEA:            {uses: writesReg, pairs: either},
	classLoadPointer:    {uses: readsRM | writesReg, loads: 1},
	classExchange:       {uses: changesRM | changesReg | atomic},
	classNOP:            {pairs: either},
	classXLAT:           {loads: 1},
	classIN:             {sets: 1 << AX},

	classPush:          {uses: readsRM, pushes: 1, pairs: either},
	classPushImmediate: {pushes: 1, pairs: either},
	classPushSegment:   {pushes: 1},
	classPUSHF:         {pushes: 1},
	classPUSHA:         {pushes: 8},
	classPop:           {uses: writesRM, pops: 1, pairs: either},
	classPopSegment:    {pops: 1},
	classPOPF:          {pops: 1},
	classPOPA:          {pops: 8},
	classENTER:         {pushes: 1, sets: 1 << BP},
	classLEAVE:         {loads: 1, sets: 1 << BP},

	classMOVS: {points: siAndDI, loads: 1, stores: 1},
	classCMPS: {points: siAndDI, loads: 2},
	classSTOS: {points: 1 << DI, stores: 1},
	classLODS: {points: 1 << SI, loads: 1, sets: 1 << AX},
	classSCAS: {points: 1 << DI, loads: 1},
	classINS:  {points: 1 << DI, stores: 1},
	classOUTS: {points: 1 << SI, loads: 1},

	classJumpIf:    {uses: mayJump, pairs: second},
	classLoop:      {uses: mayJump},
	classLoopWhile: {uses: mayJump},
	classJCXZ:      {uses: mayJump},
	classINTO:      {uses: mayJump},
	classJump:      {uses: jumps, pairs: second},
	classJumpRM:    {uses: jumps | readsRM},
	classJumpFar:   {uses: jumps},
	classJumpFarRM: {uses: jumps | readsRM, loads: 1},
	classCall:      {uses: jumps, pushes: 1, pairs: second},
	classCallRM:    {uses: jumps | readsRM, pushes: 1},
	classCallFar:   {uses: jumps, pushes: 2},
	classCallFarRM: {uses: jumps | readsRM, loads: 1, pushes: 2},
	classReturn:    {uses: jumps, pops: 1},
	classReturnFar: {uses: jumps, pops: 2},
	classINT:       {uses: jumps, loads: 2, stores: 3},
	classIRET:      {uses: jumps, pops: 3},
	classBound:     {uses: readsRM | readsReg, loads: 1},

	classTable:         {loads: 3},
	classModelRegister: {sets: axAndDX},
	classCPUID:         {sets: axAndDX | 1<<BX | 1<<CX},
}
