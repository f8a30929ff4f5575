package caverns

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

// A slip in one bar would put a part out of step for the rest of the song.
func TestEveryBarOfAPartIsAsLongAsItsFirst(t *testing.T) {
	source, err := os.ReadFile("music.go")
	parts := regexp.MustCompile(`"(T\d+ .*?)"`).FindAllStringSubmatch(string(source), -1)
	if err != nil || len(parts) < 3*len(caves) {
		t.Fatalf("%d parts: %v", len(parts), err)
	}
	for _, part := range parts {
		bars := strings.Split(part[1], ";")
		lengthOf := func(n int) (length time.Duration) {
			for _, note := range tune(strings.Join(bars[:n], "")) {
				length += note.Length
			}
			return length
		}
		for n := range bars {
			if (lengthOf(n+1) - time.Duration(n+1)*lengthOf(1)).Abs() > time.Millisecond {
				t.Errorf("bar %d of %q", n+1, part[1])
				break
			}
		}
	}
}
