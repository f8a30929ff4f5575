//go:build bench && linux

package bench

import (
	"context"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/cli/ship"
	"github.com/retro/retro/internal/testkit/browsers"
	"github.com/retro/retro/internal/testkit/nasm"
)

const tickMS = 54.925

var otherSite = flag.String("site", "", "measure the site that is built in this `folder`, such as an earlier release's")

func TestInABrowser(t *testing.T) {
	site, tab := retroSite(t), startChromium(t)
	gameSize := firstDownload(buildSite(t, "examples/catch", (*ship.Game).Web))
	load, _ := os.ReadFile("/proc/loadavg") // it is only a label
	fmt.Printf("\nHeadless Chromium with software graphics, load average %.4s at the start.\n", load)
	heading("In a browser", "retro", "Target")

	size := firstDownload(site)
	row("Downloaded before the first picture", fmt.Sprintf("%.2f MB", size), goal(size <= 6, "6 MB or less"))
	row("The same for the tutorial's game", fmt.Sprintf("%.2f MB", gameSize), goal(gameSize <= 3.5, "3.5 MB or less"))

	var url string
	var waits []float64
	for range rounds {
		url = browsers.Serve(t, site) // at a new address, so nothing is cached
		tab.Open(url)
		waits = append(waits, mark(tab, "picture")/1000)
	}
	slices.Sort(waits)
	row("The first picture, median and worst", fmt.Sprintf("%.2f s, %.2f s", waits[rounds/2], waits[rounds-1]), goal(waits[rounds/2] <= 2, "2 s or less"))

	var drifts, shares []float64
	for _, game := range catalog.Games() {
		span := 15 * time.Second
		if game.Name == "caverns" { // which has the most to draw
			span = time.Minute
		}
		drift, share := play(tab, url+"?run="+game.Name+"&keys=1s:space", span)
		drifts, shares = append(drifts, math.Abs(drift)), append(shares, share)
		t.Logf("%s: %.0f ms, %.0f%%", game.Name, drift, share)
	}
	row("Drift, worst of the samples", fmt.Sprintf("%.0f ms", slices.Max(drifts)), goal(slices.Max(drifts) < tickMS, "under one tick"))
	drift, share := play(tab, url+"?compare=speed", time.Minute)
	row("Drift in a minute, the race of every method", fmt.Sprintf("%.0f ms", drift), goal(math.Abs(drift) < tickMS, "under one tick"))
	row("Share of a core, the samples", fmt.Sprintf("%.0f%% to %.0f%%", slices.Min(shares), slices.Max(shares)), "")
	row("Share of a core, the race", fmt.Sprintf("%.0f%%", share), "")
	fmt.Println()
}

func TestDOSInThePage(t *testing.T) {
	site := retroSite(t)
	site["WAIT.COM"] = &fstest.MapFile{Data: nasm.COM(t, "again: mov ah, 1\n int 16h\n jmp again")}
	site["STILL.COM"] = &fstest.MapFile{Data: nasm.COM(t, "mov ax, 13h\n int 10h\n again: mov ah, 1\n int 16h\n jmp again")}
	site["BUSY.COM"] = &fstest.MapFile{Data: nasm.File(t, styles[0].source, "-DFRAMES=65535")}
	url, tab := browsers.Serve(t, site), startChromium(t)
	heading("In a browser, a DOS program that", "Share of a core", "Target")
	for _, waiter := range [][2]string{{"STILL.COM", "polls the keyboard on a still picture"}, {"WAIT.COM", "polls it under a blinking cursor"}} {
		_, share := play(tab, url+"?run="+waiter[0], 20*time.Second)
		row(waiter[1], fmt.Sprintf("%.1f%%", share), goal(share <= 3, "3% or less"))
	}
	drift, share := play(tab, url+"?run=BUSY.COM&machine=486", 20*time.Second)
	row("keeps a 486 busy, and draws every frame (`cpubound`)", fmt.Sprintf("%.0f%%, ending %.0f ms late", share, drift), goal(drift < tickMS, "under one tick"))
	fmt.Println()
}

func startChromium(t *testing.T) browsers.Chromium {
	tab := browsers.StartChromium(t)
	tab.Do(chromedp.EmulateViewport(1024, 768))
	return tab
}

// mark returns when the page passed one of its marks, in milliseconds.
func mark(tab browsers.Chromium, name string) float64 {
	return browsers.Eval[float64](tab.Tab, "performance.getEntriesByName(%q)[0].startTime", name)
}

// play returns how late a run ended, and the share of a core that the page and its worker took.
func play(tab browsers.Chromium, link string, span time.Duration) (driftMS, percent float64) {
	tab.Open(link + "&for=" + span.String())
	tab.Tap("ShiftLeft") // which starts the sound
	time.Sleep(span / 10)
	before, from := rendererSeconds(tab), time.Now()
	time.Sleep(span * 8 / 10)
	percent = 100 * (rendererSeconds(tab) - before) / time.Since(from).Seconds()
	time.Sleep(span / 10)
	tab.WaitFor(`performance.getEntriesByName("ended").length`)
	return mark(tab, "ended") - mark(tab, "started") - span.Seconds()*1000, percent
}

func goal(met bool, text string) string {
	if met {
		return text + ": met"
	}
	return text + ": **missed**"
}

func retroSite(t *testing.T) fstest.MapFS {
	if *otherSite == "" {
		return buildSite(t, "cmd/retro", (*ship.Game).Site)
	}
	return readFiles(t, *otherSite, "*")
}

func readFiles(t *testing.T, folder string, patterns ...string) fstest.MapFS {
	site := fstest.MapFS{}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(folder, pattern)) // a bad pattern finds nothing
		if paths == nil {
			t.Fatalf("there is no %s in %s", pattern, folder)
		}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			site[filepath.Base(path)] = &fstest.MapFile{Data: data}
		}
	}
	return site
}

func buildSite(t *testing.T, folder string, build func(*ship.Game, context.Context) (fstest.MapFS, error)) fstest.MapFS {
	game, err := ship.Find(t.Context(), filepath.Join("../../..", folder), os.Stderr)
	if err != nil {
		t.Fatal(err)
	}
	site, err := build(game, t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return site
}

// firstDownload is in megabytes, from a server that compresses nothing.
func firstDownload(site fstest.MapFS) (size float64) {
	for name, file := range site {
		if !strings.HasSuffix(name, ".txt") {
			size += float64(len(file.Data)) / 1e6
		}
	}
	return size
}

// rendererSeconds leaves out the process that stands in for a graphics card.
func rendererSeconds(tab browsers.Chromium) (seconds float64) {
	all, err := chromedp.CallBrowser(tab.Context, systeminfo.GetProcessInfo, struct{}{})
	if err != nil {
		tab.T.Fatal(err)
	}
	for _, p := range all.ProcessInfo {
		if p.Type == "renderer" {
			seconds += p.CPUTime
		}
	}
	return seconds
}
