package play

import (
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config/action"
)

// A lesson is one step of the tour. No word is used before a step has said what it means.
type lesson struct {
	title, watch, try string
	buttons           []action.Action // the exercise
	config            run.GameConfig

	counter  bool // the timer's count is drawn in place of the game, in slow motion
	timeline bool
	gauges   []gauge
}

var lessons = [...]lesson{{
	title: "A chip that counts",
	watch: "Every PC has a timer chip, the 8253. It gets 1,193,182 pulses a second, and counts them down from a number called the divisor. " +
		"At zero it sends the processor one tick, and starts again. Here it is in slow motion.",
	try:     "Ask for a faster tick. The divisor gets smaller, so the count is over sooner.",
	buttons: []action.Action{action.FasterTick, action.SlowerTick},
	config:  run.GameConfig{Machine: "xt"},
	counter: true,
}, {
	title: "Why games ran too fast",
	watch: "Many games ignored the timer. This one waits between pictures, or frames, by counting to a number that suited IBM's XT, a slow PC of 1983. " +
		"On an XT the letter keeps up with the box, which moves at the right speed.",
	try:     "Go to the next machine, a faster PC, and again. The count is the same, and is over sooner.",
	buttons: []action.Action{action.NextMachine, action.PreviousMachine},
	config:  run.GameConfig{Machine: "xt", Pacing: "delay-loop"},
	gauges:  []gauge{machineGauge, speedGauge},
}, {
	title: "Wait for the tick",
	watch: "The timer gets the same pulses in every PC, however fast its processor, so the usual divisor always gives 18.2 ticks a second. " +
		"This game waits for each tick, and then draws a frame.",
	try:     "Go to the next machine again. This time the speed holds.",
	buttons: []action.Action{action.NextMachine, action.PreviousMachine},
	config:  run.GameConfig{Machine: "xt", Pacing: "tick"},
	gauges:  []gauge{machineGauge, rateGauge, speedGauge},
}, {
	title: "Changing the divisor",
	watch: "A game may set its own divisor. In place of the usual 65,536, a divisor of 19,886 gives 60 ticks a second. " +
		"That is smoother, but this game moves as far on each tick as it did, so it runs 3.3 times too fast.",
	try:     "Slow the tick until the speed is right again.",
	buttons: []action.Action{action.SlowerTick, action.FasterTick},
	config:  run.GameConfig{Pacing: "tick", Divisor: 19886},
	gauges:  []gauge{divisorGauge, rateGauge, speedGauge},
}, {
	title: "What that does to the time of day",
	watch: "The BIOS, the PC's built-in software, tells the time by counting ticks, 18.2 to the second. " +
		"This game keeps its own speed right, but passes the BIOS all 60, so that clock gains 2.3 s in every second.",
	try:     "Slow the tick three times, to 18.2. The error stops growing, but stays. A careful game passes on only 18.2.",
	buttons: []action.Action{action.SlowerTick, action.FasterTick},
	config:  run.GameConfig{Pacing: "elapsed", Divisor: 19886, BIOSClock: "fast"},
	gauges:  []gauge{rateGauge, trueTimeGauge, biosTimeGauge},
}, {
	title: "One tick from close up",
	watch: "A tick is an interrupt. It goes down a wire, IRQ 0, to another chip, the 8259, which makes the processor drop its work and run a short routine: " +
		"the handler of INT 08h. That counts the tick, and sends the 8259 an EOI, or end of interrupt, to let the next one through. " +
		"Then the game draws a frame, and the monitor's beam paints it from top to bottom.",
	try:      "Advance one tick to stop and look at it, or follow one event by event.",
	buttons:  []action.Action{action.StepTick, action.NextEvent, action.Pause},
	config:   run.GameConfig{Machine: "xt", Pacing: "tick"},
	timeline: true,
}, {
	title: "What to do today",
	watch: "This game reads a fine clock, makes as many equal moves as the time calls for, and draws between them. " +
		"Neither the PC nor the divisor sets its speed. The menu's experiments race this method, fixed-step, against the rest.",
	try:     "Change both. Then stop the drawing: it makes up only a quarter of a second, so as not to leap far ahead of its player.",
	buttons: []action.Action{action.NextMachine, action.FasterTick, action.Stall},
	config:  run.GameConfig{Pacing: "fixed-step"},
	gauges:  []gauge{machineGauge, rateGauge, speedGauge},
}}

// Lessons is how many steps the guided tour has.
const Lessons = len(lessons)

// lessonWork is the instructions added to each of the letter's frames. They make it as
// dear as the lab's scene, for which delay-loop is tuned, so that it is right on an XT.
const lessonWork = 1400
