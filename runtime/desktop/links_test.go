package desktop_test

import (
	"os/exec"
	"regexp"
	"testing"
)

func TestAGameLinksNoneOfOurs(t *testing.T) {
	deps, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile(`(?m)^.*(retro/games/|/internal/(cli|dos)$|/internal/lab\b).*$`).FindAll(deps, -1); found != nil {
		t.Errorf("the package brings in %s", found)
	}
}
