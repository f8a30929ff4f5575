//go:build !race

package ship

import (
	"bytes"
	"image/color"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retro/retro/internal/testkit/browsers"
	"github.com/retro/retro/internal/testkit/nasm"
)

// stored is a script for the records in the browser's storage.
const stored = `new Promise((resolve) => {
	indexedDB.open("retro").onsuccess = ({ target: { result: database } }) => {
		database.transaction("files").objectStore("files").getAll().onsuccess = (e) => resolve(e.target.result);
	};
})`

// saves presses a key, and waits until the lamp's next colour is on the disk.
func (p *page) saves(colour int) {
	p.T.Helper()
	p.Tap("a")
	p.WaitFor(`(await %s).some(({ name, bytes }) => name.endsWith("/LAMP.DAT") && bytes[0] === %d)`, stored, colour)
}

func savedAgainAfterReload(_ *testing.T, p *page) {
	lamp := p.file("LAMP.COM", p.lamp)
	for i, want := range []color.RGBA{blue, green, cyan} {
		p.visit("")
		p.Run(`navigator.storage.persist = async () => (document.body.dataset.persists = true)`)
		if i == 1 { // which must not be taken for part of the lamp's disk
			p.give(p.file("OTHER.COM", []byte{0xEB, 0xFE}))
			p.WaitForText("OTHER.COM")
		}
		p.give(lamp)
		p.shows(want)
		p.saves(i + 2)
		p.WaitFor("document.body.dataset.persists")
	}
}

func twoTabs(t *testing.T, a *page) {
	a.serve("LAMP.COM", nasm.File(t, "testdata/lamp.asm", "-DRELOAD"))
	b := new(*a)
	b.Tab = a.Another()
	for _, p := range []*page{a, b} {
		p.visit("?run=LAMP.COM")
		p.shows(blue)
	}
	// Each goes on from the other's newest save.
	for i, want := range []color.RGBA{green, cyan, red, magenta} {
		p := []*page{a, b}[i%2]
		p.Click("#screen")
		p.saves(i + 2)
		p.shows(want)
	}
}

// tabsTakeTurns has two tabs add to one count under the lock, as fast as they can. The second leaves a lock held as it goes.
func tabsTakeTurns(t *testing.T, a *page) {
	const each = 25
	const start = `const { Storage } = await import(new URL("storage.js", location));
		const storage = new Storage(() => {});
		let answer;
		const process = { send: (_, { error }, bytes) => (answer = { error, bytes }) };
		const ask = (request, bytes) => storage.serve(process, request, bytes).then(() => answer);
		document.counted = (async () => {
			for (let i = 0; i < %d; i++) {
				await ask({ do: "lock" });
				const { bytes } = await ask({ do: "get", name: "/count" });
				await ask({ do: "change", changes: [{ name: "/count" }] }, Uint8Array.of((bytes?.[0] ?? 0) + 1));
				await ask({ do: "unlock" });
			}
		})();
		document.lock = () => ask({ do: "lock" })`
	tabs := []*browsers.Tab{a.Tab, a.Another()}
	for _, tab := range tabs {
		tab.Navigate(a.url + "empty.html")
	}
	tabs[1].Run(`(document.channel = new BroadcastChannel("go")).onmessage = async () => { `+start+` }`, each)
	tabs[0].Run(`new BroadcastChannel("go").postMessage(0); `+start, each)
	for _, tab := range tabs {
		tab.WaitFor("await document.counted?.then(() => true)")
	}
	if got := browsers.Eval[int](a.Tab, `(await %s)[0].bytes[0]`, stored); got != 2*each {
		t.Errorf("two tabs counted to %d, want %d", got, 2*each)
	}
	tabs[1].Run("await document.lock()")
	tabs[1].Navigate("about:blank")
	if failure := browsers.Eval[string](tabs[0], `(await document.lock()).error ?? ""`); failure != "" {
		t.Errorf("a tab that has gone still holds the lock: %s", failure)
	}
}

func (p *page) openSaves() {
	p.T.Helper()
	p.Click("#more")
	p.Click("#list-saves")
	p.savesSay("")
}

func (p *page) savesSay(text string) {
	p.T.Helper()
	p.WaitFor(`document.querySelector("#saves").ariaBusy === "false" && document.querySelector("#saves").innerText.includes(%q)`, text)
}

func savesOnTheBar(t *testing.T, p *page) {
	lamp := nasm.File(t, "testdata/lamp.asm", "-DRELOAD")
	p.serve("LAMP.COM", lamp)
	p.file("game/LAMP.COM", lamp)
	p.visit("?run=LAMP.COM")
	p.saves(2)
	p.visit("?run=LAMP.COM")
	p.saves(3)
	p.openSaves()
	p.Click("#saves summary")
	p.Click(`#saves [name="restore"]`)
	p.savesSay("LAMP.DAT is back as it was")
	p.Click(`#saves [name="export"]`)
	exported := p.Download("lamp_com-saves.zip")
	p.savesSay("is in your downloads")
	p.Click(`#saves [name="forget"]`)
	p.savesSay("LAMP.COM is forgotten")
	p.WaitFor(`!document.querySelector("#saves section")`)
	p.Click(`#saves [name="undo"]`)
	p.savesSay("LAMP.DAT")
	p.Tap("Escape")
	p.hasFocus("#screen")
	p.Tap("a") // the running game has the version that was restored
	p.shows(cyan)

	p.desktop("saves", "--import", exported)
	if listed := p.desktop("saves", "game/LAMP.COM"); !strings.Contains(listed, "LAMP.DAT") {
		t.Errorf("the desktop lists %q", listed)
	}
	p.desktop("saves", "game/LAMP.COM", "--import", filepath.Dir(p.file("later/LAMP.DAT", []byte{5})))
	p.desktop("saves", "game/LAMP.COM", "--export", "desktop.zip")
	p.url = browsers.Serve(t, p.served)
	p.visit("")
	p.openSaves()
	p.savesSay("Nothing has been saved")
	p.Choose("#saves-file", p.file("junk.zip", []byte("junk")))
	p.savesSay("cannot import junk.zip")
	p.Choose("#saves-file", filepath.Join(p.dir, "desktop.zip"))
	p.savesSay("LAMP.DAT")
	p.visit("?run=LAMP.COM")
	p.shows(magenta)
}

// putFirstStorage fills the browser's storage as the first site left it. That site had played bricks to 10 points, the
// lamp in three forms, with the 286 remembered for it, and the shipped lamp to cyan. Never make the file again.
func (p *page) putFirstStorage() {
	p.Navigate(p.url + "empty.html")
	p.Run(`const opening = indexedDB.open("retro", 1);
		opening.onupgradeneeded = () => {
			const files = opening.result.createObjectStore("files", { keyPath: "name" });
			for (const file of %s) files.put({ ...file, bytes: Uint8Array.from(atob(file.bytes), (c) => c.charCodeAt()) });
		};
		await new Promise((resolve) => (opening.onsuccess = resolve))`, p.read("testdata/storage-1.json"))
}

func firstStorageOpens(t *testing.T, p *page) {
	readme := []byte("Press a key.")
	var archive bytes.Buffer
	must(t, WriteZIP(&archive, fstest.MapFS{"LAMP.COM": {Data: p.lamp}, "README": {Data: readme}}))
	alone := p.file("LAMP.COM", p.lamp)
	for i, tt := range []struct {
		files       []string
		left, saved color.RGBA
	}{
		{[]string{alone}, green, cyan},
		{[]string{p.file("lamp.zip", archive.Bytes())}, cyan, red},
		{[]string{alone, p.file("README", readme)}, red, magenta},
	} {
		p.url = browsers.Serve(t, p.served)
		p.putFirstStorage()
		p.visit("")
		p.give(tt.files...)
		p.shows(tt.left)
		p.WaitFor(`document.title.endsWith("- 286")`)
		p.Tap("a")
		p.WaitFor(`(await %s).some(({ name, bytes, time }) => time && name.endsWith("/LAMP.DAT") && bytes[0] === %d)`, stored, i+3)
		p.visit("")
		p.give(tt.files...)
		p.shows(tt.saved)
	}
	p.openSaves()
	p.savesSay("1 score, the best 10")
}

// scoreOutlastsBack leaves in the middle of a match, in which the ball has been served at the wall.
func scoreOutlastsBack(_ *testing.T, p *page) {
	p.desktop("run", "bricks", "--headless", "--for", "8s", "--seed", "1", "--keys", "200ms:space,1s:space,2s:space", "--record", "match.rec")
	p.serve("match.rec", p.read(filepath.Join(p.dir, "match.rec")))
	p.visit("")
	p.Run(`history.pushState(null, "", "?replay=match.rec&resume"); dispatchEvent(new PopStateEvent("popstate"))`)
	p.WaitFor(`document.body.classList.contains("played")`)
	p.Run("history.back()")
	p.WaitFor(`document.querySelector("#field-open")`)
	p.openSaves()
	p.savesSay("1 score")
}

func fullStorage(_ *testing.T, p *page) {
	p.visit("?run=LAMP.COM")
	p.saves(2)
	fill := func() {
		p.Run(`window.put = IDBObjectStore.prototype.put; IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }`)
		p.Tap("a")
		p.WaitFor(`!line.hidden && said.textContent.includes("the browser's storage is full")`)
	}
	fill()
	p.Run(`IDBObjectStore.prototype.put = window.put`)
	p.saves(4)
	p.WaitFor(`line.hidden`)
	fill()
	p.visit("?run=LAMP.COM")
	p.shows(red)
}
