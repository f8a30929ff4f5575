// Package bench measures the built retro beside DOSBox, and prints the tables in
// docs/performance.md. It is a test, behind the build tag "bench", so that it can
// use the tests' assembler and X server; "make bench" runs it. Figures never fail
// it, but a wrong result does.
package bench
