package packaging

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

var (
	link        = regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`) // with no scheme
	heading     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
)

func anchors(page string) (names []string) {
	for _, h := range heading.FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
	}
	return names
}

// linksLeadSomewhere follows every link in the README and the manual in a folder.
func linksLeadSomewhere(t *testing.T, folder string) {
	t.Helper()
	pages, _ := filepath.Glob(filepath.Join(folder, "docs", "*.md"))
	if len(pages) == 0 {
		t.Fatalf("no manual in %s", folder)
	}
	for _, page := range append(pages, filepath.Join(folder, "README.md")) {
		for _, l := range link.FindAllStringSubmatch(read(t, page), -1) {
			target, anchor := page, l[2]
			if l[1] != "" {
				target = filepath.Join(filepath.Dir(page), l[1])
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
				t.Errorf("%s: the link %s leads nowhere", page, l[0][1:])
			}
		}
	}
}

func TestTheManualsLinks(t *testing.T) { linksLeadSomewhere(t, "..") }
