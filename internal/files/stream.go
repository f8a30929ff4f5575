package files

import "io"

// Stream returns an Output that passes each write straight on to w, as to a pipe.
// It keeps its first error for Commit, and writes nothing after that.
func Stream(name string, w io.Writer) Output { return &stream{name: name, to: w} }

type stream struct {
	name string
	to   io.Writer
	err  error
}

func (s *stream) Write(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.to.Write(p)
	}
	return n, s.err
}

func (s *stream) Path() string              { return s.name }
func (s *stream) Patch(int64, []byte) error { return s.err }
func (s *stream) Publish() error            { return s.err }
func (s *stream) Commit() error             { return s.err }
func (s *stream) Abort()                    {}
