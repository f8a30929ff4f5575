//go:build bench && linux

package bench

import (
	"fmt"
	"os"
	"regexp"
	goruntime "runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

// rounds is how often each short job is run, taking turns with its rivals. The median counts.
const rounds = 5

func TestSpeed(t *testing.T) {
	w := newWorkshop(t)
	fmt.Printf("\n%s\n\n", w.describeHost())
	row("Work", "retro", "DOSBox", "Ratio", "Target")
	row("---", "---", "---", "---", "---")
	w.cpuBound()
	w.waiting("biostick")
	w.waiting("vsync")
	w.trivial()
	w.longRuns()
	fmt.Println()
}

func row(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

func goal(met bool, text string) string {
	if met {
		return text + ": met"
	}
	return text + ": **missed**"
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

func (w *workshop) cpuBound() {
	// A frame is 100,000 instructions. Taking off the time of a run of one leaves out start-up.
	const frames, checksum = 1000, "checksum 2D6104B7"
	for name, n := range map[string]int{"LONG.COM": frames, "SHORT.COM": 1} {
		w.assemble(name, "../../pc/x86/testdata/cpubound.asm", "-DFRAMES="+strconv.Itoa(n))
	}
	rivals := []func(program string) usage{
		func(program string) usage { return w.runRetro(program, "--for", "1h") },
		func(program string) usage { return w.runDOSBox("normal", "max", program) },
		func(program string) usage { return w.runDOSBox("dynamic", "max", program) },
	}
	var long, short [3]samples
	for range rounds {
		for i, run := range rivals {
			short[i], long[i] = append(short[i], run("SHORT.COM")), append(long[i], run("LONG.COM"))
			if got := long[i][len(long[i])-1].printed; strings.TrimSpace(got) != checksum {
				w.t.Fatalf("emulator %d printed %q, want %q", i, got, checksum)
			}
		}
	}
	mips := func(i int) float64 { return (frames - 1) * 0.1 / (long[i].cpu() - short[i].cpu()).Seconds() }
	for i, core := range []struct {
		name   string
		target float64
	}{{"normal", 1.5}, {"dynamic", 1}} {
		ours, theirs := mips(0), mips(i+1)
		row("`cpubound`, million instructions a CPU second", fmt.Sprintf("%.0f", ours), fmt.Sprintf("%.0f (%s core)", theirs, core.name),
			fmt.Sprintf("%.2f", ours/theirs), goal(ours/theirs >= core.target, fmt.Sprintf("%g or more", core.target)))
	}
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
		fmt.Sprintf("%.4f", ratio), goal(ratio <= 0.1, "0.1 or less"))
}

func (w *workshop) trivial() {
	w.write("EXIT.COM", []byte{0xB8, 0x00, 0x4C, 0xCD, 0x21}) // MOV AX,4C00h; INT 21h
	var ours, theirs samples
	for range rounds {
		ours, theirs = append(ours, w.runRetro("EXIT.COM")), append(theirs, w.runDOSBox("normal", "fixed 3000", "EXIT.COM"))
	}
	cpu, memory := ours.cpu().Seconds()/theirs.cpu().Seconds(), ours.memory()/theirs.memory()
	row("A trivial program from start to exit, CPU time", millis(ours.cpu()), millis(theirs.cpu()),
		fmt.Sprintf("%.3f", cpu), goal(cpu <= 0.1, "0.1 or less"))
	row("The same, peak memory", ours.memory().String(), theirs.memory().String(),
		fmt.Sprintf("%.2f", memory), goal(memory <= 0.5, "0.5 or less"))
}

func (w *workshop) longRuns() {
	hour, day, tenDays := w.runRetro("letter", "--for", "1h"), w.runRetro("letter", "--for", "1d"), w.runRetro("letter", "--for", "10d")
	speed, growth := float64(24*time.Hour)/float64(day.cpu), tenDays.memory/hour.memory
	row("A day of `letter` at 18.2 Hz, CPU time", fmt.Sprintf("%.1f s", day.cpu.Seconds()), "",
		fmt.Sprintf("%.0f times real time", speed), goal(speed >= 10_000, "10000 or more"))
	row("Its peak memory in an hour, a day and ten days", fmt.Sprintf("%v, %v, %v", hour.memory, day.memory, tenDays.memory), "",
		fmt.Sprintf("%.2f", growth), goal(growth <= 1.1, "flat (1.1 or less)"))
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
