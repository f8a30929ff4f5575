//go:build bench && linux

package bench

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/retro/retro/internal/testkit/nasm"
)

var binary = flag.String("retro", "../../../retro", "the retro to measure, such as an earlier release")

// A workshop is a folder in which both emulators run, away from the user's own settings.
type workshop struct {
	t          *testing.T
	dir, retro string
}

func newWorkshop(t *testing.T) *workshop {
	w := &workshop{t: t, dir: t.TempDir()}
	var err error
	w.retro, err = filepath.Abs(*binary)
	w.must(err)
	for _, program := range []string{w.retro, "dosbox"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Fatalf("%s is missing: run this through make bench", program)
		}
	}
	return w
}

func (w *workshop) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *workshop) write(name string, data []byte) (path string) {
	path = filepath.Join(w.dir, name)
	w.must(os.WriteFile(path, data, 0o600))
	return path
}

func (w *workshop) assemble(name, source string, options ...string) {
	w.write(name, nasm.File(w.t, source, options...))
}

func (w *workshop) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(w.t.Context(), name, args...)
	cmd.Dir = w.dir
	cmd.Env = append(os.Environ(), "HOME="+w.dir, "XDG_CONFIG_HOME="+w.dir, "XDG_DATA_HOME="+w.dir)
	return cmd
}

type mebibytes float64

func (m mebibytes) String() string { return fmt.Sprintf("%.1f MiB", float64(m)) }

// usage is what the kernel charged one process, and what its DOS program printed.
type usage struct {
	cpu     time.Duration // user and system, all threads
	memory  mebibytes     // peak resident
	printed string
}

func usageOf(state *os.ProcessState) usage {
	return usage{cpu: state.UserTime() + state.SystemTime(), memory: mebibytes(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024}
}

type samples []usage

func median[T cmp.Ordered](s samples, of func(usage) T) T {
	sorted := slices.SortedFunc(slices.Values(s), func(a, b usage) int { return cmp.Compare(of(a), of(b)) })
	return of(sorted[len(sorted)/2])
}

func (s samples) cpu() time.Duration { return median(s, func(u usage) time.Duration { return u.cpu }) }
func (s samples) memory() mebibytes  { return median(s, func(u usage) mebibytes { return u.memory }) }

func (w *workshop) run(cmd *exec.Cmd) usage {
	var out, messages strings.Builder
	cmd.Stdout, cmd.Stderr = &out, &messages
	if err := cmd.Run(); err != nil {
		w.t.Fatalf("%s: %v\n%s", cmd, err, &messages)
	}
	u := usageOf(cmd.ProcessState)
	u.printed = out.String()
	return u
}

func (w *workshop) runRetro(args ...string) usage {
	return w.run(w.command(w.retro, append([]string{"run", "--headless"}, args...)...))
}

// dosbox has SDL's dummy screen and sound, and the workshop as drive C.
func (w *workshop) dosbox(core, cycles string, args ...string) *exec.Cmd {
	config := w.write("dosbox.conf", fmt.Appendf(nil,
		"[cpu]\ncore=%s\ncycles=%s\n[mixer]\nnosound=true\n[autoexec]\nmount c .\nc:\n", core, cycles))
	cmd := w.command("dosbox", append([]string{"-conf", config}, args...)...)
	cmd.Env = append(cmd.Env, "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy")
	return cmd
}

func (w *workshop) runDOSBox(core, cycles, program string) usage {
	output := w.write("OUT.TXT", nil)
	u := w.run(w.dosbox(core, cycles, "-c", program+" > OUT.TXT", "-c", "exit"))
	u.printed = w.read(output)
	return u
}

// dosboxCPUEachSecond watches a program that never ends, once start-up is over.
// DOSBox keeps to real time if it can; if not, this flatters it.
func (w *workshop) dosboxCPUEachSecond(program string) time.Duration {
	const startUp, span = 1500 * time.Millisecond, 2 * time.Second
	cmd := w.dosbox("normal", "fixed 24000", "-c", program)
	w.must(cmd.Start())
	defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }() // being killed is its error
	time.Sleep(startUp)
	before := w.cpuSoFar(cmd.Process.Pid)
	time.Sleep(span)
	return (w.cpuSoFar(cmd.Process.Pid) - before) / (span / time.Second)
}

func (w *workshop) cpuSoFar(pid int) time.Duration {
	const userField, systemField, unit = 13, 14, 10 * time.Millisecond
	fields := strings.Fields(w.read(fmt.Sprintf("/proc/%d/stat", pid)))
	user, userErr := strconv.Atoi(fields[userField])
	system, systemErr := strconv.Atoi(fields[systemField])
	w.must(cmp.Or(userErr, systemErr))
	return time.Duration(user+system) * unit
}
