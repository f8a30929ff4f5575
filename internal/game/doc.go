// Package game is the folder of one kind of program, the Go game: what it has in
// place of a DOS game's start-up code and handlers (guest), and the ways to pace it (pacing).
package game
