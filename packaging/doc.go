// Package packaging holds what goes into the release files beside the program, and
// the tests of the Makefile's scripts. Those that install the release files are
// slow, so they have the build tag "packaging": "make test-dist" runs them.
package packaging
