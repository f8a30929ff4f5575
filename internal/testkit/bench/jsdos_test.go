//go:build bench && linux

package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/retro/retro/internal/testkit/browsers"
)

// jsDOS is DOSBox built as WebAssembly.
const jsDOS = "emulators@8.4.2"

// jsDOSPage times BUSY.COM from the line printed before it to its own.
const jsDOSPage = `<!doctype html><link rel="icon" href="data:,"><script src="emulators.js"></script><script type="module">
emulators.pathPrefix = new URL(".", location).href;
const contents = new Uint8Array(await (await fetch("BUSY.COM")).arrayBuffer());
const dosboxConf = "[cpu]\ncycles=max\n[mixer]\nnosound=true\n[autoexec]\n@echo off\nmount c .\nc:\necho begun\nBUSY.COM\n";
const dos = await emulators.dosboxWorker([{ dosboxConf, jsdosConf: { version: emulators.version } }, { path: "BUSY.COM", contents }]);
let begun;
dos.events().onStdout((text) => {
	if (text.includes("begun")) begun = performance.now();
	if (text.includes("checksum")) window.seconds = (performance.now() - begun) / 1000;
});
</script>`

// serveJSDOS installs js-dos in a temporary folder, and returns the address of a page that runs a program in it.
func serveJSDOS(t *testing.T, program *fstest.MapFile) (url string) {
	dir := t.TempDir()
	if said, err := exec.CommandContext(t.Context(), "npm", "install", "--ignore-scripts", "--prefix", dir, jsDOS).CombinedOutput(); err != nil {
		t.Fatalf("npm install %s: %v\n%s", jsDOS, err, said)
	}
	site := fstest.MapFS{"index.html": {Data: []byte(jsDOSPage)}, "BUSY.COM": program}
	for _, name := range []string{"emulators.js", "wdosbox.js", "wdosbox.wasm", "wlibzip.js", "wlibzip.wasm"} {
		data, err := os.ReadFile(filepath.Join(dir, "node_modules", "emulators", "dist", name))
		if err != nil {
			t.Fatal(err)
		}
		site[name] = &fstest.MapFile{Data: data}
	}
	return browsers.Serve(t, site)
}

func jsDOSSeconds(tab browsers.Chromium, url string) float64 {
	tab.Navigate(url)
	tab.WaitFor("window.seconds")
	return browsers.Eval[float64](tab.Tab, "window.seconds")
}
