// Package runtime runs games, written in Go, on an emulated DOS-era PC.
//
// A game is one blocking function that takes a [PC]. It ranges over [PC.Frames],
// and moves by each frame's step:
//
//	func glide(pc *runtime.PC) error {
//		var played time.Duration
//		box := image.Rect(0, 96, 8, 104)
//		for step := range pc.Frames() {
//			played += step
//			pc.Fill(box, 0)
//			box.Min.X = int(played/runtime.DefaultTick) % 312
//			box.Max.X = box.Min.X + 8
//			pc.Fill(box, 14)
//			if pc.KeyDown(runtime.KeyEsc) {
//				break
//			}
//		}
//		return nil
//	}
//
// Package runtime/desktop opens a window on a game, and a [Machine] runs one
// with no window, for a test or for another engine to show. Package runtime/dos
// does the same for real DOS programs.
//
// # Time
//
// Emulated time passes only inside calls on the PC, and each call is charged what
// it would have cost on the chosen machine. Go code is free, so declare the cost
// of the game's logic with [PC.Spend]. Interrupt handlers run inside those calls
// too, on the game's own goroutine, so they share variables with it safely.
//
// A run is a function of its settings and its input, which is what lets it be
// replayed. To keep it so, use [PC.Rand], keep the game's state local, and do not
// read the host's clock, range over a map, or use the PC from another goroutine.
package runtime
