//go:build bench && linux

package bench

import (
	"fmt"
	"os"
	"regexp"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// rounds is how often each short job is run, taking turns with its rivals. The median counts.
const rounds = 5

func TestStyles(t *testing.T) {
	w := newWorkshop(t)
	fmt.Printf("\n%s\n", w.describeHost())
	w.styles()
}

func TestHardCases(t *testing.T) {
	w := newWorkshop(t)
	w.hardCases()
	w.onTheXT()
}

func TestWaitingAndLongRuns(t *testing.T) {
	w := newWorkshop(t)
	heading("Work", "retro", "DOSBox", "Ratio")
	w.waiting("biostick")
	w.waiting("vsync")
	w.trivial()
	w.longRuns()
}

func TestSeeking(t *testing.T) {
	const turns = 3
	w := newWorkshop(t)
	heading("Seeking ten minutes into", "CPU time")
	for _, game := range []string{"bricks", "maze", "skyguard", "caverns"} {
		recording := game + ".rec"
		w.runRetro(game, "--for", "10m", "--record", recording)
		var seeks samples
		for range turns {
			seeks = append(seeks, w.run(w.command(w.retro, "replay", recording, "--headless", "--from", "10m")))
		}
		row("`"+game+"`", fmt.Sprintf("%.1f s", seeks.cpu().Seconds()))
	}
}

func row(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

func heading(cells ...string) {
	fmt.Println()
	row(cells...)
	row(slices.Repeat([]string{"---"}, len(cells))...)
}

func (w *workshop) describeHost() string {
	cpu := "An unnamed CPU"
	if name := regexp.MustCompile(`model name\s*: (.*)`).FindStringSubmatch(w.read("/proc/cpuinfo")); name != nil {
		cpu = name[1]
	}
	version, _ := w.dosbox("", "", "-version").Output() // it is only a label
	return fmt.Sprintf("%s, %d cores, load average %s at the start; %s; DOSBox %s.", cpu, goruntime.NumCPU(),
		strings.Fields(w.read("/proc/loadavg"))[0], goruntime.Version(), regexp.MustCompile(`\d+\.[\d-]+`).Find(version))
}

func (w *workshop) waiting(example string) {
	const ourSpan, turns = 10 * time.Minute, 3
	program := strings.ToUpper(example) + ".COM"
	w.assemble(program, "../../../examples/dos/"+example+".asm")
	var ours, theirs samples
	for range turns {
		ours = append(ours, w.runRetro(program, "--machine", "486", "--for", ourSpan.String()))
		theirs = append(theirs, usage{cpu: w.dosboxCPUEachSecond(program)})
	}
	each := ours.cpu() / (ourSpan / time.Second)
	ratio := each.Seconds() / theirs.cpu().Seconds()
	row("`"+example+"` on a 486, CPU time for each emulated second", millis(each), millis(theirs.cpu()),
		fmt.Sprintf("%.4f", ratio))
}

func (w *workshop) trivial() {
	w.write("EXIT.COM", []byte{0xB8, 0x00, 0x4C, 0xCD, 0x21}) // MOV AX,4C00h; INT 21h
	var ours, theirs samples
	for range rounds {
		ours, theirs = append(ours, w.runRetro("EXIT.COM")), append(theirs, w.runDOSBox("normal", "fixed 3000", "EXIT.COM"))
	}
	cpu, memory := ours.cpu().Seconds()/theirs.cpu().Seconds(), ours.memory()/theirs.memory()
	row("A trivial program from start to exit, CPU time", millis(ours.cpu()), millis(theirs.cpu()),
		fmt.Sprintf("%.3f", cpu))
	row("The same, peak memory", ours.memory().String(), theirs.memory().String(),
		fmt.Sprintf("%.2f", memory))
}

func (w *workshop) longRuns() {
	hour, day := w.runRetro("letter", "--for", "1h"), w.runRetro("letter", "--for", "1d")
	speed, growth := float64(24*time.Hour)/float64(day.cpu), day.memory/hour.memory
	row("A day of `letter` at 18.2 Hz, CPU time", fmt.Sprintf("%.1f s", day.cpu.Seconds()), "",
		fmt.Sprintf("%.0f times real time", speed))
	row("Its peak memory in an hour and in a day", fmt.Sprintf("%v, %v", hour.memory, day.memory), "",
		fmt.Sprintf("%.2f", growth))
}

func millis(d time.Duration) string {
	ms := d.Seconds() * 1000
	if ms < 10 {
		return fmt.Sprintf("%.2f ms", ms)
	}
	return fmt.Sprintf("%.0f ms", ms)
}

func (w *workshop) read(path string) string {
	text, err := os.ReadFile(path)
	w.must(err)
	return string(text)
}
