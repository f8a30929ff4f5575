package audio

import "golang.org/x/sys/windows"

// hasDevice asks Windows, because with no device oto plays to nothing and reports no error.
func hasDevice() bool {
	count := windows.NewLazySystemDLL("winmm.dll").NewProc("waveOutGetNumDevs")
	if count.Find() != nil {
		return true // oto may still find one
	}
	n, _, _ := count.Call()
	return uint32(n) > 0
}

// hideStderr has nothing to hide: the Windows drivers print nothing.
func hideStderr() (restore func()) { return func() {} }
