// Package testkit is the folder of what only tests use: an assembler (nasm), an X server
// (xvfb), ways to run DOS programs, read CPU test sets and judge sound, and the benchmarks (bench).
package testkit
