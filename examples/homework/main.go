package main

import (
	"log"
	"time"

	"github.com/retro/retro/runtime/lab"
	"github.com/retro/retro/runtime/pacing"
)

// steady draws every 40 ms, and moves by the time that has really passed.
func steady(p *pacing.Pacer) error {
	for old := p.Read(); ; {
		now := p.After(old, 40*time.Millisecond)
		if !p.Frame(p.Between(old, now)) {
			return nil
		}
		old = now
	}
}

func main() {
	mine := pacing.Method{Name: "steady", About: "draws 25 frames a second", Clock: "timegettime", Loop: steady}
	if err := lab.Race(mine); err != nil {
		log.Fatal(err)
	}
}
