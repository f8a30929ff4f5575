//go:build unix

package atomicfile

import "syscall"

const nonBlocking = syscall.O_NONBLOCK
