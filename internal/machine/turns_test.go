package machine_test

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/runtime"
)

func TestPanicInACallNamesTheGamesLine(t *testing.T) {
	m, err := runtime.NewMachine(runtime.Config{}, func(pc *runtime.PC) error {
		pc.Draw(image.Point{}, nil)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	if err := m.Run(time.Second); err == nil || !strings.Contains(err.Error(), "panicked at turns_test.go") {
		t.Errorf("got %v", err)
	}
}
