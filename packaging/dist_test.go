//go:build packaging && linux

package packaging

import (
	"bytes"
	"debug/buildinfo"
	"debug/elf"
	"encoding/json"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/xvfb"
)

// released returns the one file in dist/ that matches a pattern.
func released(t *testing.T, pattern string) string {
	t.Helper()
	here, _ := os.Getwd()
	return only(t, filepath.Join(here, "../dist", pattern))
}

func only(t *testing.T, pattern string) string {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) != 1 {
		t.Fatalf(`want one %s, found %q (has "make dist" run?)`, pattern, paths)
	}
	return paths[0]
}

// execute runs a command in dir, with no display, and returns its standard output.
func execute(t *testing.T, dir string, command ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(os.Environ(), "DISPLAY=", "MAKEFLAGS=", "PATH="+os.Getenv("PATH")+":/usr/sbin:/sbin")
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%q: %v\n%s%s", command, err, out, &stderr)
	}
	return string(out)
}

func contains(t *testing.T, what, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%s lacks %q:\n%.2000s", what, want, text)
		}
	}
}

// doesTheMainJob runs an installed retro far from the source, and returns the folder that it used.
func doesTheMainJob(t *testing.T, retro ...string) string {
	t.Helper()
	dir := t.TempDir()
	do := func(args string) string { return execute(t, dir, slices.Concat(retro, strings.Fields(args))...) }
	hour := func(ticks int64) {
		var s run.Summary
		if err := json.Unmarshal([]byte(do("run letter --headless --for 1h --json")), &s); err != nil || s.Ticks != ticks || *s.GameClock != ticks {
			t.Errorf("an hour gave %+v (%v), want %d ticks", s, err, ticks)
		}
	}
	do("config init")
	hour(65543)
	config := filepath.Join(dir, "retro.toml")
	if err := os.WriteFile(config, []byte(strings.Replace(read(t, config), "# divisor = 65536", "divisor = 19886", 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	hour(216003)
	contains(t, "a DOS example's summary", do("run timer30 --headless --for 1s --json"), `"instructions"`)
	do("run bricks --headless --keys 1s:space,2s:+left --record run.rec --screenshot last.png")
	contains(t, "the replay", do("replay run.rec --headless"), "matches the recording")
	return dir
}

// opensItsWindow looks for the game's picture in a real window.
func opensItsWindow(t *testing.T, retro ...string) {
	t.Helper()
	cmd := exec.Command(retro[0], append(retro[1:], "run", "bricks", "--hz", "60", "--mute")...)
	cmd.Dir = t.TempDir()
	app := xvfb.Start(t, 1280, 1024).Run(cmd)
	app.AwaitTitle("60.0")
	app.AwaitPicture("a picture of many colours", func(img *image.RGBA) bool {
		colours := map[[4]byte]bool{}
		for pixel := range slices.Chunk(img.Pix, 4) {
			colours[[4]byte(pixel)] = true
		}
		return len(colours) > 8
	})
	app.Close()
	if status := app.Wait(); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

// licenses checks that a text has a section for every module in a program.
func licenses(t *testing.T, notices, program string) {
	t.Helper()
	info, err := buildinfo.ReadFile(program)
	if err != nil || len(info.Deps) == 0 {
		t.Fatalf("no modules in %s: %v", program, err)
	}
	text := read(t, notices)
	for _, module := range info.Deps {
		contains(t, notices, text, "\n"+module.Path+" "+module.Version+": ")
	}
}

func libraries(t *testing.T, program string) []string {
	t.Helper()
	f, err := elf.Open(program)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	names, err := f.ImportedLibraries()
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func filesIn(dir string) (files []string) {
	_ = filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files = append(files, path)
		}
		return nil
	})
	return files
}

func TestChecksums(t *testing.T) {
	sums := released(t, "SHA256SUMS")
	dist := filepath.Dir(sums)
	if checked := execute(t, dist, "sha256sum", "--check", sums); strings.Count(checked, "\n") != len(filesIn(dist))-len(filesIn(dist+"/web"))-1 {
		t.Errorf("only these have a checksum:\n%s", checked)
	}
}

func TestDebianPackage(t *testing.T) {
	deb, root := released(t, "*.deb"), t.TempDir()
	execute(t, root, "apt-get", "--simulate", "--no-install-recommends", "install", deb)

	// The empty root has none of the dependencies; the program finds the machine's own.
	execute(t, root, "mkdir", "-p", "var/lib/dpkg/info", "var/lib/dpkg/updates")
	dpkg := []string{"dpkg", "--root", root, "--log", os.DevNull, "--force-not-root", "--force-depends"}
	execute(t, root, append(dpkg, "--install", deb)...)
	retro := root + "/usr/bin/retro"

	depends := execute(t, root, "dpkg-deb", "--field", deb, "Depends")
	for _, library := range libraries(t, retro) {
		owner, _, _ := strings.Cut(execute(t, root, "dpkg-query", "--search", "*-linux-gnu/"+library), ":")
		contains(t, "Depends", depends, owner)
	}
	execute(t, root, "desktop-file-validate", "usr/share/applications/retro.desktop")
	only(t, root+"/usr/share/icons/hicolor/48x48/apps/retro.png")
	only(t, root+"/usr/share/bash-completion/completions/retro")
	licenses(t, root+"/usr/share/doc/retro/copyright", retro)
	doesTheMainJob(t, retro)
	opensItsWindow(t, retro)

	execute(t, root, append(dpkg, "--purge", "retro")...)
	if left := filesIn(root + "/usr"); len(left) > 0 {
		t.Errorf("purging left %q", left)
	}
}

func TestLinuxArchive(t *testing.T) {
	dir := t.TempDir()
	execute(t, dir, "tar", "-xf", released(t, "*-linux-"+runtime.GOARCH+".tar.gz"), "--strip-components", "1")
	licenses(t, dir+"/THIRD-PARTY-LICENSES.txt", dir+"/bin/retro")
	linksLeadSomewhere(t, dir)
	doesTheMainJob(t, dir+"/bin/retro")
}

// headless unpacks the static binary.
func headless(t *testing.T) string {
	dir := t.TempDir()
	execute(t, dir, "tar", "-xf", released(t, "*-headless.tar.gz"))
	return only(t, dir+"/*/retro")
}

func TestStaticBinary(t *testing.T) {
	retro := headless(t)
	if needs := libraries(t, retro); len(needs) > 0 {
		t.Errorf("it needs %q", needs)
	}
	doesTheMainJob(t, retro)
}

// TestWindowsZipUnderWine tries a shipped game too, since Wine is slow to set up.
func TestWindowsZipUnderWine(t *testing.T) {
	dir := t.TempDir()
	execute(t, dir, "unzip", "-q", released(t, "*-windows-*.zip"))
	exe := only(t, dir+"/*/retro.exe")
	licenses(t, only(t, dir+"/*/THIRD-PARTY-LICENSES.txt"), exe)

	game := shipped(t, "windows")
	licenses(t, game+"/lamp-licenses.txt", game+"/lamp.exe")
	hasAnIconAndNoConsole(t, game+"/lamp.exe")

	t.Setenv("WINEPREFIX", filepath.Join(dir, "wine"))
	t.Setenv("WINEDEBUG", "-all")
	t.Setenv("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=") // no downloads, and no entries in the user's menu
	defer execute(t, dir, "wineserver", "--wait")
	execute(t, dir, "wine", "wineboot")
	dll := filepath.Join(dir, "wine/drive_c/windows/system32/bcryptprimitives.dll")
	if _, err := os.Stat(dll); err != nil {
		execute(t, ".", "x86_64-w64-mingw32-gcc", "-shared", "-o", dll, "testdata/bcryptprimitives.c")
	}
	used := doesTheMainJob(t, "wine", exe)
	contains(t, "Linux's replay of a Windows run", execute(t, used, headless(t), "replay", "run.rec", "--headless"), "matches the recording")

	execute(t, dir, "wineserver", "--wait") // the one that is running has no display
	opensItsWindow(t, "wine", exe)
	execute(t, dir, "wineserver", "--wait")
	lampShines(t, "wine", game+"/lamp.exe")
}

// TestClone follows the README, with what is committed.
func TestClone(t *testing.T) {
	here, _ := os.Getwd()
	clone, prefix := filepath.Join(t.TempDir(), "a clone"), filepath.Join(t.TempDir(), "a prefix")
	execute(t, here, "git", "clone", "file://"+filepath.Dir(here), clone)

	contains(t, "make run", execute(t, clone, "make", "run"), "first build is slow", "no display", "retro compare --headless", "elapsed")
	config := filepath.Join(clone, "retro.toml")
	contains(t, config, read(t, config), "# divisor")
	if err := os.WriteFile(config, []byte("hz = 60\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	contains(t, "make run on a dead display", execute(t, clone, "make", "run", "DISPLAY=none"), "a headless run instead")
	contains(t, config, read(t, config), "hz = 60\n")

	contains(t, "make install", execute(t, clone, "make", "install", "PREFIX="+prefix), "export PATH=")
	entry := prefix + "/share/applications/retro.desktop"
	execute(t, prefix, "desktop-file-validate", entry)
	contains(t, entry, read(t, entry), "\nExec=\""+prefix+"/bin/retro\"\n")
	if changed := execute(t, clone, "git", "status", "--porcelain"); changed != "" {
		t.Errorf("git does not ignore:\n%s", changed)
	}
	moved := clone + " moved"
	if err := os.Rename(clone, moved); err != nil {
		t.Fatal(err)
	}
	doesTheMainJob(t, prefix+"/bin/retro")

	execute(t, moved, "make", "uninstall", "PREFIX="+prefix)
	if left := filesIn(prefix); len(left) > 0 {
		t.Errorf("uninstall left %q", left)
	}
}
