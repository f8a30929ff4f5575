package ship

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const licencesName = "THIRD-PARTY-LICENSES.txt"

// licenceFile matches at any depth, because GLFW's C source and the fonts have licences of their own.
var licenceFile = regexp.MustCompile(`(?i)(^|/)(licen[cs]e|copying|notice)[^/]*$|^licenses/|gofont/ttfs/README$`)

func heading(title string) string { return fmt.Sprintf("\n%s\n%s\n\n", title, strings.Repeat("=", 80)) }

// Licences returns those of Go and of every module but the game's own that is linked into it, for any of the targets.
func (g *Game) Licences(ctx context.Context, targets ...[]string) ([]byte, error) {
	folders := map[string]string{}
	for _, t := range targets {
		all, err := g.packages(ctx, t)
		if err != nil {
			return nil, err
		}
		for _, p := range all {
			if p.module != "" && p.module != all[len(all)-1].module {
				vendored := strings.TrimSuffix(p.folder, filepath.FromSlash(strings.TrimPrefix(p.path, p.module)))
				folders[p.module+" "+p.version] = cmp.Or(p.moduleFolder, vendored)
			}
		}
	}
	text := fmt.Appendf(nil, "%s is built with the following, each under its own licence.\n", g.Name)
	names := slices.Sorted(maps.Keys(folders))
	own, err := g.goLicence(ctx)
	if err != nil {
		return nil, err
	}
	text = append(text, own...)
	for _, name := range names {
		found := licencesIn(os.DirFS(folders[name]), name)
		if found == nil {
			fmt.Fprintf(g.Log, "warning: %s has no licence file: ask its author whether you may pass it on\n", name)
		}
		text = append(text, found...)
	}
	return text, nil
}

func (g *Game) goLicence(ctx context.Context) ([]byte, error) {
	about, err := g.ask(ctx, nil, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	version, root, _ := strings.Cut(about, "\n")
	moved, _ := filepath.Glob("/usr/share/doc/golang-*-src/copyright") // by Debian
	for _, path := range append([]string{filepath.Join(root, "LICENSE"), filepath.Join(root, "..", "LICENSE")}, moved...) {
		if text, err := os.ReadFile(path); err == nil {
			return append([]byte(heading("Go "+version)), text...), nil
		}
	}
	return []byte(heading("Go "+version) + "See https://go.dev/LICENSE\n"), nil
}

func licencesIn(folder fs.FS, name string) (text []byte) {
	_ = fs.WalkDir(folder, ".", func(path string, e fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case e.IsDir() && path != "." && (e.Name()[0] == '.' || e.Name() == "testdata" || e.Name() == "dist"):
			return fs.SkipDir
		case licenceFile.MatchString(path) && filepath.Ext(path) != ".go":
			if licence, err := fs.ReadFile(folder, path); err == nil {
				text = append(append(text, heading(name+": "+path)...), licence...)
			}
		}
		return nil
	})
	return text
}
