package suggest

import "fmt"

// Unknown is the error for a word that is none of the names of its kind.
func Unknown(kind, word string, names []string) error {
	return fmt.Errorf("unknown %s %.100q: %s", kind, word, Hint(word, names))
}
