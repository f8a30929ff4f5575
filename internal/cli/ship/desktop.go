package ship

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing/fstest"
	"time"

	"github.com/retro/retro/internal/files"
)

// A Program is a game for a desktop.
type Program struct{ File, Licences []byte }

func (g *Game) program(ctx context.Context, t target, linkerFlags string) (p Program, err error) {
	if g.Icon != nil { // small, since Windows limits a command's length
		linkerFlags += " -X " + module + "/internal/gui/ui.shippedIcon=" + base64.StdEncoding.EncodeToString(encode(g.icon(48)))
	}
	if p.Licences, err = g.Licences(ctx, t); err == nil {
		fmt.Fprintf(g.Log, "Building %s. The first time, the OpenGL bindings take a few minutes.\n", g.Name)
		p.File, err = g.build(ctx, t, "-s "+linkerFlags)
	}
	return p, err
}

// Windows builds an .exe that has an icon, opens no console, and needs no DLL beside it.
func (g *Game) Windows(ctx context.Context) (p Program, err error) {
	prefix := "x86_64-w64-mingw32-"
	if runtime.GOOS == "windows" && runtime.GOARCH == "amd64" {
		prefix = ""
	}
	for _, tool := range []string{prefix + "gcc", prefix + "windres"} {
		if _, err := exec.LookPath(tool); err != nil {
			return p, fmt.Errorf("a window on Windows needs the C compiler MinGW-w64, and %s is not on the PATH: %s", tool, install(mingw))
		}
	}
	err = inScratch(func(scratch string) error {
		// GLFW gives a window the icon of this name.
		err := errors.Join(
			os.WriteFile(filepath.Join(scratch, "icon.ico"), g.windowsIcon(), 0o600),
			os.WriteFile(filepath.Join(scratch, "icon.rc"), []byte("GLFW_ICON ICON \"icon.ico\"\n"), 0o600))
		if err != nil {
			return err
		}
		windres := exec.CommandContext(ctx, prefix+"windres", "icon.rc", "icon.o")
		windres.Dir = scratch
		if said, err := windres.CombinedOutput(); err != nil {
			return cmp.Or(ctx.Err(), fmt.Errorf("windres could not add the icon (%s): %s", strings.TrimSpace(string(said)), install(mingw)))
		}
		return g.withQuotable(filepath.Join(scratch, "icon.o"), func(icon string) error {
			flags := fmt.Sprintf(`-H windowsgui -linkmode external -extldflags '-static "%s"'`, icon)
			p, err = g.program(ctx, target{"GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=1", "CC=" + prefix + "gcc"}, flags)
			return err
		})
	})
	if text, err := os.ReadFile("/usr/share/doc/mingw-w64-common/copyright"); err == nil { // where Debian has them
		p.Licences = append(append(p.Licences, heading("MinGW-w64")...), text...)
	}
	return p, err
}

// withQuotable lends a path to a file that can go in -extldflags within -ldflags. Those use up both of Go's
// kinds of quote, and it has no escapes. So a file with a quote in its path is copied to where the linker runs.
func (g *Game) withQuotable(path string, use func(path string) error) error {
	if !strings.ContainsAny(path, `'"`) {
		return use(path)
	}
	name := "." + filepath.Base(filepath.Dir(path)) + filepath.Ext(path) // which is as unique as the folder
	copied := filepath.Join(g.folder, name)
	defer func() { _ = os.Remove(copied) }()
	data, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(copied, data, 0o600)
	}
	if err != nil {
		return fmt.Errorf("cannot put the icon in %s (%w): set TMPDIR to a folder with no quote in its path", g.folder, files.Cause(err))
	}
	return use(name)
}

// Linux builds for the Linux that we are running on.
func (g *Game) Linux(ctx context.Context) (Program, error) {
	if runtime.GOOS != "linux" {
		return Program{}, errors.New("a window on Linux needs its libraries: run this on Linux, or in WSL or a container")
	}
	compiler, err := g.ask(ctx, nil, "env", "CC")
	if err != nil {
		return Program{}, err
	}
	compiler, _, _ = strings.Cut(compiler, " ")
	for _, tool := range []string{compiler, "pkg-config"} {
		if _, err := exec.LookPath(tool); err != nil {
			return Program{}, fmt.Errorf("a window on Linux needs %s, which is not on the PATH: %s", tool, install(windowLibraries))
		}
	}
	for library := range strings.FieldsSeq("gl x11 xcursor xi xinerama xrandr xxf86vm alsa") {
		if exec.CommandContext(ctx, "pkg-config", "--exists", library).Run() != nil {
			return Program{}, cmp.Or(ctx.Err(), fmt.Errorf("a window on Linux needs the headers of %s: %s", library, install(windowLibraries)))
		}
	}
	return g.program(ctx, target{"GOOS=linux", "GOARCH=" + runtime.GOARCH, "CGO_ENABLED=1"}, "")
}

// WriteArchive writes a .tar.gz, which unlike a download keeps the right to run the program.
func (g *Game) WriteArchive(w io.Writer, p Program) error {
	now := time.Now()
	z := gzip.NewWriter(w)
	t := tar.NewWriter(z)
	err := t.AddFS(fstest.MapFS{
		g.Name:                      {Mode: os.ModeDir | 0o755, ModTime: now},
		g.Name + "/" + g.Name:       {Mode: 0o755, ModTime: now, Data: p.File},
		g.Name + "/icon.png":        {Mode: 0o644, ModTime: now, Data: encode(g.icon(256))},
		g.Name + "/" + licencesName: {Mode: 0o644, ModTime: now, Data: p.Licences},
	})
	return cmp.Or(err, t.Close(), z.Close())
}

// A need is what each package manager calls something, as scripts/needs.txt has it.
type need struct{ apt, dnf, pacman, brew string }

var (
	mingw           = need{"gcc-mingw-w64-x86-64", "mingw64-gcc", "mingw-w64-gcc", "mingw-w64"}
	windowLibraries = need{
		apt:    "gcc libc6-dev pkg-config libgl-dev libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev libasound2-dev",
		dnf:    "gcc pkgconf-pkg-config libglvnd-devel libX11-devel libXcursor-devel libXi-devel libXinerama-devel libXrandr-devel libXxf86vm-devel alsa-lib-devel",
		pacman: "gcc pkgconf libglvnd libx11 libxcursor libxi libxinerama libxrandr libxxf86vm alsa-lib",
	}
)

// install says how to meet a need on this system.
func install(n need) string {
	if runtime.GOOS == "windows" {
		return `install MSYS2 from https://www.msys2.org, run "pacman -S mingw-w64-ucrt-x86_64-gcc" in it, and put its ucrt64\bin on the PATH`
	}
	for _, way := range [][3]string{{"apt", "sudo apt install", n.apt}, {"dnf", "sudo dnf install", n.dnf}, {"pacman", "sudo pacman -S", n.pacman}, {"brew", "brew install", n.brew}} {
		if _, err := exec.LookPath(way[0]); err == nil && way[2] != "" {
			return fmt.Sprintf(`run "%s %s"`, way[1], way[2])
		}
	}
	return "install what Debian calls " + n.apt
}
