package lab_test

import (
	"image"
	"log"
	"time"

	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/lab"
	"github.com/retro/retro/runtime/pacing"
)

func ExampleRace() {
	err := lab.Race(pacing.Method{Name: "my-tick", Clock: "game", Loop: func(p *pacing.Pacer) error {
		for now := p.Next(p.Read()); p.Frame(p.DesignStep()); {
			now = p.Next(now)
		}
		return nil
	}})
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleCompare() {
	err := lab.Compare("Wipe", runtime.Config{}, func(pc *runtime.PC) error {
		var played time.Duration
		for step := range pc.Frames() {
			played += step
			x := int(played / runtime.DefaultTick)
			pc.Fill(image.Rect(x%runtime.Width, 0, x%runtime.Width+1, runtime.Height), runtime.Color(1+x/runtime.Width))
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
