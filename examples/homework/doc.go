// Homework is the program of docs/homework.md: a pacing method of your own, raced beside ours.
package main
