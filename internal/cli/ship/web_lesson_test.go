//go:build !race

package ship

import (
	"fmt"
	"testing"
)

func learningOnAPhone(_ *testing.T, p *page) {
	p.chromium.Phone(390, 664) // what a browser's own bars leave
	shown := func(label string) string {
		return fmt.Sprintf(`[...shortcuts.querySelectorAll("button")].find((b) => b.textContent.includes(%q) && b.offsetWidth && b.getBoundingClientRect().bottom <= innerHeight)`, label)
	}
	press := func(label string) {
		p.WaitFor("%s", shown(label))
		p.Run("%s.click()", shown(label))
	}
	p.visit("?lesson=1")
	for step, exercise := range []string{"Faster tick", "Next machine", "Next machine", "Slower tick", "Slower tick", "Advance one tick", "Stop drawing"} {
		p.WaitFor(`caption.textContent.includes("(%d of 7)")`, step+1)
		press(exercise)
		press("Next step")
	}

	p.chromium.Phone(760, 360)
	p.visit("?lesson=6")
	for _, label := range []string{"Advance one tick", "Next event", "Next step"} {
		p.WaitFor("%s", shown(label))
	}

	p.visit("?divisor=19886&machine=286")
	p.WaitFor(`shortcuts.textContent.includes("stall")`)
	p.Run(`[...shortcuts.querySelectorAll("button")].find((b) => b.textContent == "stall").click()`)
	p.isAt("?compare=stall&machine=286&divisor=19886")
	p.WaitFor(`caption.textContent.includes("Held the intended speed: elapsed")`)
}
