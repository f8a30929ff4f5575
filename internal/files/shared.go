package files

// A Shared is an Output in a folder that other programs, and other copies of retro, may write to while it is open.
type Shared interface {
	// Reserve keeps other copies off the path until the output is closed. It is false if one has it already.
	Reserve() bool
	// Contested reports whether another copy has tried to reserve it since.
	Contested() bool
	// Displaced returns where Publish has moved the file that was at a reserved path, or "".
	Displaced() string
	// OnlyIf gives Commit a last check. If that fails, the new file is kept under another name.
	OnlyIf(check func() error)
}

func Reserve(file Output) bool {
	shared, ok := file.(Shared)
	return !ok || shared.Reserve()
}

// CreateNew starts a file under the first name from next that no file has, and no other copy is about to use.
func CreateNew(s System, next func() string) (Output, error) {
	for {
		path := next()
		if s.Exists(path) {
			continue
		}
		file, err := s.Create(path)
		if err != nil || Reserve(file) && !s.Exists(path) {
			return file, err
		}
		file.Abort()
	}
}
