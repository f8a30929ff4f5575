// Catch is the game of docs/tutorial.md: move the cup with the mouse, and catch the drops.
package main
