// Hop is the game of docs/scrolling.md: run with the arrows, jump with Space, and take the coins.
package main
