package examples_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTutorialsShowThisCode(t *testing.T) {
	read := func(pattern string) (all string) {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			all += string(text)
		}
		return all
	}
	for page, code := range map[string]string{"tutorial.md": "catch/*.go", "scrolling.md": "hop/*.go", "dos-from-go.md": "doswrap/*.go"} {
		blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read("../docs/"+page), -1)
		if len(blocks) == 0 {
			t.Errorf("%s has no code", page)
		}
		for _, block := range blocks {
			if !strings.Contains(read(code), block[1]) {
				t.Errorf("this block of %s is not in %s:\n%s", page, code, block[1])
			}
		}
	}
}
