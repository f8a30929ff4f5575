//go:build bench && linux

package bench

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/retro/retro/internal/testkit/browsers"
	"github.com/retro/retro/internal/testkit/nasm"
)

// jsDOS is DOSBox built as WebAssembly.
const jsDOS = "emulators@8.4.2"

// jsDOSPage runs the program that its address names, with no picture, and then shows what was printed.
// It asks for more cycles than it can have, which suits js-dos best: at "max" it takes seconds to find its pace.
const jsDOSPage = `<!doctype html><link rel="icon" href="data:,"><script src="emulators.js"></script><body><script type="module">
emulators.pathPrefix = new URL(".", location).href;
const path = new URLSearchParams(location.search).get("run");
const contents = new Uint8Array(await (await fetch(path)).arrayBuffer());
const dosboxConf = "[cpu]\ncycles=fixed 1000000\n[mixer]\nnosound=true\n[autoexec]\n@echo off\nmount c .\nc:\n" + path + "\necho exited\n";
const dos = await emulators.dosboxWorker([{ dosboxConf, jsdosConf: { version: emulators.version } }, { path, contents }]);
let printed = "";
dos.events().onStdout((text) => {
	printed += text;
	if (!printed.includes("exited")) return;
	document.body.textContent = printed;
	document.body.dataset.state = "ended";
	dos.exit();
});
</script>`

func TestBesideJSDOS(t *testing.T) {
	const turns = 3
	site := retroSite(t)
	maps.Copy(site, installJSDOS(t))
	for _, s := range styles {
		site[s.name+".COM"] = &fstest.MapFile{Data: nasm.File(t, s.source)}
		site[s.name[:4]+"1.COM"] = &fstest.MapFile{Data: nasm.File(t, s.source, "-D"+s.size+"=1")}
	}
	url, tab := browsers.Serve(t, site), startChromium(t)
	pages := [2]string{url + "?headless&machine=486&for=1h&run=", url + "jsdos.html?run="}
	heading("In a browser, million instructions a CPU second", "retro", "js-dos", "Ratio", "Times a 486")
	for _, s := range styles {
		// Taking off the time of a run of one lap leaves out start-up.
		var long, short [2]samples
		for range turns {
			for i, page := range pages {
				short[i], long[i] = append(short[i], runInTab(tab, page+s.name[:4]+"1.COM")), append(long[i], runInTab(tab, page+s.name+".COM"))
				if got := long[i][len(long[i])-1].printed; !strings.Contains(got, s.checksum) {
					t.Fatalf("%s printed %q, want %q", page+s.name, got, s.checksum)
				}
			}
		}
		instructions, emulated := workIn(t, long[0][0].printed)
		fewer, sooner := workIn(t, short[0][0].printed)
		millions := float64(instructions-fewer) / 1e6
		ours, theirs := (long[0].cpu() - short[0].cpu()).Seconds(), (long[1].cpu() - short[1].cpu()).Seconds()
		row("`"+s.name+"`", fmt.Sprintf("%.0f", millions/ours), fmt.Sprintf("%.0f", millions/theirs),
			fmt.Sprintf("%.1f", theirs/ours), fmt.Sprintf("%.1f", (emulated-sooner).Seconds()/ours))
	}
	fmt.Println()
}

// installJSDOS fetches js-dos into a temporary folder, and returns the files of a page that uses it.
func installJSDOS(t *testing.T) fstest.MapFS {
	dir := t.TempDir()
	if said, err := exec.CommandContext(t.Context(), "npm", "install", "--ignore-scripts", "--no-audit", "--prefix", dir, jsDOS).CombinedOutput(); err != nil {
		t.Fatalf("npm install %s: %v\n%s", jsDOS, err, said)
	}
	site := readFiles(t, filepath.Join(dir, "node_modules", "emulators", "dist"), "emulators.js", "wdosbox.*", "wlibzip.*")
	site["jsdos.html"] = &fstest.MapFile{Data: []byte(jsDOSPage)}
	return site
}

func runInTab(browser browsers.Chromium, link string) usage {
	browser.Navigate("about:blank")
	before := rendererSeconds(browser)
	browser.Navigate(link)
	browser.WaitFor(`document.body.dataset.state === "ended"`)
	return usage{
		cpu:     time.Duration((rendererSeconds(browser) - before) * float64(time.Second)),
		printed: browsers.Eval[string](browser.Tab, "document.body.innerText"),
	}
}

// workIn reads retro's summary of a run.
func workIn(t *testing.T, summary string) (instructions int64, emulated time.Duration) {
	_, count, _ := strings.Cut(summary, ", after ")
	_, span, _ := strings.Cut(summary, ".COM for ")
	span, _, _ = strings.Cut(span, " ")
	emulated, err := time.ParseDuration(span)
	if _, unread := fmt.Sscan(count, &instructions); err != nil || unread != nil {
		t.Fatalf("no time or count of instructions in %q", summary)
	}
	return instructions, emulated
}
