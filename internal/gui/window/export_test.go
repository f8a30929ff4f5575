package window

import (
	"testing"
	"time"
)

// ShowOnFake runs a scene on a fake monitor, inside a synctest bubble.
func ShowOnFake(t *testing.T, refresh time.Duration, first Scene) *monitor {
	return show(t, refresh, Window{}, first)
}

// A FakeHost has no sound.
type FakeHost = monitor
