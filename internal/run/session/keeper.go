package session

// A keeper saves what a game enters as it is entered, so that a kill loses none. It
// does so on another goroutine: the disk or another copy's lock may keep it waiting.
// The zero value keeps nothing.
type keeper[T any] struct {
	write func(entered T, notify func(string)) error
	merge func(earlier, later T) T

	saving  chan saved[T] // not nil while a save is under way
	unsaved *T            // entered since that began, or to be tried again with the next save
	due     bool          // some of that is new
}

// saved is the outcome of one save.
type saved[T any] struct {
	entered T
	notice  string
	err     error
}

func (k *keeper[T]) enter(fresh T) {
	if k.unsaved != nil {
		fresh = k.merge(*k.unsaved, fresh)
	}
	k.unsaved, k.due = new(fresh), k.write != nil
}

// attend takes in a save that is over, and starts one that is due.
func (k *keeper[T]) attend(s *Session) {
	if len(k.saving) > 0 {
		s.alert(k.await(s))
	}
	if k.saving == nil && k.due {
		k.start()
	}
}

func (k *keeper[T]) start() {
	result, write, done := saved[T]{entered: *k.unsaved}, k.write, make(chan saved[T], 1)
	k.saving, k.unsaved, k.due = done, nil, false
	go func() {
		result.err = write(result.entered, func(message string) { result.notice = message })
		done <- result
	}()
}

func (k *keeper[T]) await(s *Session) error {
	if k.saving == nil {
		return nil
	}
	result := <-k.saving
	if k.saving = nil; result.notice != "" {
		s.notify("%s", result.notice)
	}
	if result.err != nil {
		if k.unsaved != nil {
			result.entered = k.merge(result.entered, *k.unsaved)
		}
		k.unsaved = &result.entered
	}
	return result.err
}

// finish gives whatever is not yet saved a last try.
func (k *keeper[T]) finish(s *Session) {
	if _ = k.await(s); k.write != nil && k.unsaved != nil {
		k.start()
		s.fail(k.await(s))
	}
}
