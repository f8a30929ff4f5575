package ship

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/retro/retro/internal/cli/ship/wasm"
	"github.com/retro/retro/internal/files"
)

var browser = target{"GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"}

// Web returns a site that plays the game. Only the running game knows its title, and tells the page.
func (g *Game) Web(ctx context.Context) (fstest.MapFS, error) { return g.site(ctx, "game", "") }

// Site returns retro's own site, if g is cmd/retro.
func (g *Game) Site(ctx context.Context) (fstest.MapFS, error) { return g.site(ctx, "site", "retro") }

func (g *Game) site(ctx context.Context, kind, title string) (fstest.MapFS, error) {
	all, err := g.packages(ctx, browser)
	if err != nil {
		return nil, err
	}
	host := slices.IndexFunc(all, func(p linked) bool { return p.path == module+"/internal/gui/host/browser" })
	if host < 0 {
		return nil, fmt.Errorf(`%s uses a release of retro that does not run in a browser: run "go get %s@latest" there`, g.Name, module)
	}
	root, err := g.ask(ctx, nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	// The page and Go's loader must each match the code that they talk to.
	page := filepath.Join(all[host].folder, "page")
	names, err := fs.Glob(os.DirFS(page), "*")
	if err != nil || !slices.Contains(names, "index.html") {
		return nil, fmt.Errorf("%s has no index.html: download retro's source again", page)
	}
	sources := map[string]string{"wasm_exec.js": filepath.Join(root, "lib", "wasm", "wasm_exec.js")}
	for _, name := range names {
		sources[name] = filepath.Join(page, name)
	}
	site := fstest.MapFS{"icon.png": {Data: encode(g.icon(128))}}
	for name, path := range sources {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w: install Go again, and its modules", path, files.Cause(err))
		}
		site[name] = &fstest.MapFile{Data: data}
	}
	index := site["index.html"]
	index.Data = []byte(strings.NewReplacer("@TITLE@", title, "@KIND@", kind).Replace(string(index.Data)))
	fmt.Fprintf(g.Log, "Building %s for the web. The first time takes a minute or two.\n", g.Name)
	if site["main.wasm.gz"], err = g.webAssembly(ctx); err != nil {
		return nil, err
	}
	licences, err := g.Licences(ctx, browser)
	site[licencesName] = &fstest.MapFile{Data: licences}
	return site, err
}

// webAssembly is gzipped, since many servers would send it as it is. The page unpacks it.
func (g *Game) webAssembly(ctx context.Context) (*fstest.MapFile, error) {
	program, err := g.build(ctx, browser, "")
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	_, _ = z.Write(wasm.Optimize(program)) // a Buffer cannot fail
	err = z.Close()
	return &fstest.MapFile{Data: packed.Bytes()}, err
}

// WriteZIP writes a site with index.html at the top, as the sites of game jams ask.
func WriteZIP(w io.Writer, site fstest.MapFS) error {
	z := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(site)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(0o644)
		member, err := z.CreateHeader(header)
		if err == nil {
			_, err = member.Write(site[name].Data)
		}
		if err != nil {
			return err
		}
	}
	return z.Close()
}

// Serve serves a site to this computer alone, until ctx is done. It tells ready where.
func Serve(ctx context.Context, site fs.FS, ready func(url string)) error {
	// A browser keeps scores by port, so the usual one is worth trying first.
	listener, err := net.Listen("tcp", "127.0.0.1:8253")
	if err != nil {
		if listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return fmt.Errorf("cannot serve the site: %w", err)
		}
	}
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache") // the next build may be served here
		http.FileServerFS(site).ServeHTTP(w, r)
	})}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	ready("http://" + listener.Addr().String() + "/")
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
