package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTutorialShowsThisCode(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	code := read("main.go") + read("catch_test.go") + read("loop_test.go")
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read("../../docs/tutorial.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the tutorial has no code")
	}
	for _, block := range blocks {
		if !strings.Contains(code, block[1]) {
			t.Errorf("this block is not in the example:\n%s", block[1])
		}
	}
}
