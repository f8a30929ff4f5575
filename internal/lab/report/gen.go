//go:build ignore

// Gen draws the manual's charts from the experiments as they stand.
package main

import (
	"context"
	"log"
	"time"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/files/svg"
	"github.com/retro/retro/internal/gui/race"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/lab/report"
)

const folder = "../../../docs/img/"

func main() {
	charts := map[string]string{
		"speed": "speed", "divisor": "speed", "overload": "frames", "clocks": "frames", "stall": "position", "rollover": "position",
		"refresh": "position",
	}
	for _, e := range lab.Experiments() {
		result, err := lab.NewPlan(e).Measure(context.Background(), func(time.Duration) {})
		check(err)
		for _, figure := range report.Figures(result) {
			if figure.Name == charts[e.Name] {
				check(files.Write(atomicfile.OS, folder+"lab-"+e.Name+".svg", []byte(figure.SVG(svg.DeskWidth))))
			}
		}
	}

	r, err := race.New(lab.NewPlan(lab.Experiments()[0]), race.Options{})
	check(err)
	for t := range time.Duration(61) {
		r.RunUntil(t * time.Second / 10)
	}
	file, err := atomicfile.Create(folder + "race.png")
	check(err)
	check(r.Screenshot(file))
	check(file.Commit())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
