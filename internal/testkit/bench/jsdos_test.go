//go:build bench && linux

package bench

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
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
	const longer = 6 // times the usual laps for retro, or its start-up would hide them
	site := retroSite(t)
	maps.Copy(site, installJSDOS(t))
	tab := startChromium(t)
	heading("In a browser, million instructions a CPU second", "retro", "js-dos", "Ratio", "retro's 486, times real time")
	for _, s := range styles {
		site["SHORT.COM"] = &fstest.MapFile{Data: nasm.File(t, s.source, "-D"+s.size+"=1")}
		site["USUAL.COM"] = &fstest.MapFile{Data: nasm.File(t, s.source)}
		site["LONG.COM"] = &fstest.MapFile{Data: nasm.File(t, s.source, fmt.Sprintf("-D%s=%d", s.size, longer*usualLaps(t, s)))}
		url := browsers.Serve(t, maps.Clone(site))
		retro := func(program string) usage { return runInTab(tab, url+"?headless&machine=486&for=1d&run="+program) }
		jsdos := func(program string) usage { return runInTab(tab, url+"jsdos.html?run="+program) }

		// Taking off the time of a run of one lap leaves out start-up.
		usual := retro("USUAL.COM")
		var ourShort, ourLong, theirShort, theirLong samples
		for range turns {
			ourShort, ourLong = append(ourShort, retro("SHORT.COM")), append(ourLong, retro("LONG.COM"))
			theirShort, theirLong = append(theirShort, jsdos("SHORT.COM")), append(theirLong, jsdos("USUAL.COM"))
		}
		if !strings.Contains(usual.printed, s.checksum) || !strings.Contains(theirLong[0].printed, s.checksum) {
			t.Fatalf("for %s, retro printed %q and js-dos %q, want %q", s.name, usual.printed, theirLong[0].printed, s.checksum)
		}
		lap, long := workIn(t, ourShort[0]), workIn(t, ourLong[0])
		seconds := (ourLong.cpu() - ourShort.cpu()).Seconds()
		ours := (long.millions - lap.millions) / seconds
		theirs := (workIn(t, usual).millions - lap.millions) / (theirLong.cpu() - theirShort.cpu()).Seconds()
		row("`"+s.name+"`", fmt.Sprintf("%.0f", ours), fmt.Sprintf("%.0f", theirs),
			fmt.Sprintf("%.1f", ours/theirs), fmt.Sprintf("%.1f", (long.seconds-lap.seconds)/seconds))
	}
	fmt.Println()
}

func usualLaps(t *testing.T, s style) (laps int) {
	source, err := os.ReadFile(s.source)
	_, defined, _ := strings.Cut(string(source), "%define "+s.size+" ")
	if _, unread := fmt.Sscan(defined, &laps); unread != nil {
		t.Fatalf("%s does not define %s: %v", s.source, s.size, cmp.Or(err, unread))
	}
	return laps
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
	before := -1.0
	browser.Until("the last page to be cleared away", func() bool {
		last := before
		time.Sleep(time.Second / 4)
		before = rendererSeconds(browser)
		return before == last
	})
	browser.Navigate(link)
	browser.WaitFor(`document.body.dataset.state === "ended"`)
	return usage{
		cpu:     time.Duration((rendererSeconds(browser) - before) * float64(time.Second)),
		printed: browsers.Eval[string](browser.Tab, "document.body.innerText"),
	}
}

// work is what a run did, in instructions and emulated time.
type work struct{ millions, seconds float64 }

// workIn reads retro's summary of a run.
func workIn(t *testing.T, run usage) work {
	found := regexp.MustCompile(`(?s)\.COM for (\S+) .*, after (\d+) instructions`).FindStringSubmatch(run.printed)
	if found == nil {
		t.Fatalf("no time or count of instructions in %q", run.printed)
	}
	span, err := time.ParseDuration(found[1])
	if err != nil {
		t.Fatal(err)
	}
	count, _ := strconv.ParseFloat(found[2], 64) // it is all digits
	return work{count / 1e6, span.Seconds()}
}
