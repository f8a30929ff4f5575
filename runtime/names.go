package runtime

// The machines, for [Config.Machine].
const (
	MachineXT      = "xt"
	Machine286     = "286"
	Machine386     = "386"
	Machine486     = "486"
	MachinePentium = "pentium"
)

// The pacing methods, for [Config.Pacing].
const (
	PacingUncapped        = "uncapped"         // never waits
	PacingDelayLoop       = "delay-loop"       // burns a fixed count of empty loops, tuned on an XT
	PacingCalibratedDelay = "calibrated-delay" // times its delay loop at start-up
	PacingTick            = "tick"             // one frame on each tick
	PacingDoubleTick      = "double-tick"      // one on every second tick
	PacingRetrace         = "retrace"          // one on each vertical retrace
	PacingFrameCap        = "frame-cap"        // sleeps until 33 ms have passed
	PacingWMTimer         = "wm-timer"         // one on each Windows timer message
	PacingElapsed         = "elapsed"          // steps by the time that has passed
	PacingFixedStep       = "fixed-step"       // catches up in equal steps, and draws between them
	PacingAccumulator     = "accumulator"      // steps by whole pixels, and carries the rest
)

// The clocks that a method can read, for [Config.Clock].
const (
	ClockGame               = "game"                // the variable that INT 8 adds one to
	ClockBIOS               = "bios"                // the BIOS tick count
	ClockDOS                = "dos"                 // the time of day, in hundredths
	ClockPIT                = "pit"                 // ticks plus the timer's latched count
	ClockRTC                = "rtc"                 // the battery clock's periodic interrupt
	ClockMac                = "mac"                 // the Macintosh's 60.15 Hz ticks
	ClockGetTickCount       = "gettickcount"        // Windows, in 55 ms steps
	ClockTimeGetTime        = "timegettime"         // Windows, in 1 ms steps
	ClockTimeGetTimeDefault = "timegettime-default" // Windows, in 5 ms steps
	ClockGetLocalTime       = "getlocaltime"        // Windows, in ms since midnight
)
