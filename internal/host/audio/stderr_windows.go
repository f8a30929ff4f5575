package audio

// hideStderr has nothing to hide: the Windows drivers print nothing.
func hideStderr() (restore func()) { return func() {} }
