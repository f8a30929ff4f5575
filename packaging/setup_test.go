//go:build linux

package packaging

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A system is a pretend machine: a folder of commands, which is all that is on its PATH.
type system struct {
	*testing.T
	bin string
}

// newSystem returns a Linux machine with Go and everything to build but the Xi library, and no package manager.
func newSystem(t *testing.T) system {
	s := system{t, t.TempDir()}
	for _, name := range strings.Fields("awk dirname env grep head sed sort touch") {
		path, err := exec.LookPath(name)
		if err == nil {
			err = os.Symlink(path, filepath.Join(s.bin, name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	s.add("go", "echo go version go1.100.1 linux/amd64")
	s.add("uname", "echo Linux")
	s.add("id", "echo 1000")
	s.add("gcc", "")
	s.add("dpkg-query", "echo install ok installed")
	s.add("pkg-config", `[ "$2" != xi ] || [ -e "$PATH/installed" ]`)
	return s
}

func (s system) add(name, script string) {
	if err := os.WriteFile(filepath.Join(s.bin, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
		s.Fatal(err)
	}
}

// expect runs the set-up, which must succeed or not, and print the texts in their order.
func (s system) expect(succeeds bool, texts ...string) {
	s.Helper()
	cmd := exec.Command("../scripts/setup.sh", "build")
	cmd.Env = []string{"PATH=" + s.bin}
	out, err := cmd.CombinedOutput()
	rest, found := string(out), len(texts) > 0 || len(out) == 0
	for _, text := range texts {
		if _, rest, found = strings.Cut(rest, text); !found {
			break
		}
	}
	if !found || succeeds != (err == nil) {
		s.Errorf("got %v and\n%swant success %t and %q", err, out, succeeds, texts)
	}
}

const apt = `echo "[apt-get $*]"; case $* in *install*) touch "$PATH/installed" ;; esac`

func TestSetupInstallsOnlyWhatIsMissingAndSaysSoFirst(t *testing.T) {
	s := newSystem(t)
	s.add("apt-get", apt)
	s.expect(false, "as root: apt-get update && apt-get install libxi-dev\n", "CGO_ENABLED=0")
	s.add("sudo", "exit 1")
	s.expect(false, "sudo apt-get install libxi-dev\n")
	s.add("sudo", `echo "[sudo]"; "$@"`)
	s.expect(true, "Installing missing system packages with sudo apt-get: libxi-dev\n", "[sudo]", "update]", "[sudo]", "recommends libxi-dev]")
	s.expect(true)
}

func TestSetupAsRootNeedsNoSudo(t *testing.T) {
	s := newSystem(t)
	s.add("id", "echo 0")
	s.add("apt-get", "")
	s.expect(false, "still not found: libxi-dev")
	s.add("apt-get", apt)
	s.expect(true, "with apt-get: libxi-dev\n")
}

func TestSetupNamesThePackagesElsewhere(t *testing.T) {
	s := newSystem(t)
	s.expect(false, "equivalents of Debian's libxi-dev\n")
	s.add("pacman", "")
	s.expect(false, "sudo pacman -S --needed libxi\n")
	s.add("dnf", "")
	s.expect(false, "sudo dnf install libXi-devel\n")
	s.add("uname", "echo Darwin")
	s.expect(false, "xcode-select --install")
	s.add("xcode-select", "")
	s.expect(true)
}

func TestSetupChecksGo(t *testing.T) {
	s := newSystem(t)
	s.add("go", "echo go version go1.9.7 linux/amd64")
	s.expect(false, "retro needs Go 1.", "this is Go 1.9.7", "https://go.dev/dl/")
	if err := os.Remove(filepath.Join(s.bin, "go")); err != nil {
		t.Fatal(err)
	}
	s.expect(false, "there is no go on the PATH")
}
