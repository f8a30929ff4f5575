//go:build !js

// Package chromium drives a headless Chromium, on pages that a test serves itself.
package chromium

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience is for a machine that is running other tests too.
const patience = 90 * time.Second

// Serve serves a site from a sub-path on this computer, with no header of its own, and returns its address.
func Serve(t testing.TB, site fs.FS) string {
	server := httptest.NewServer(http.StripPrefix("/some/folder/", http.FileServerFS(site)))
	t.Cleanup(server.Close)
	return server.URL + "/some/folder/"
}

// local matches what stays within a site that Serve serves.
var local = regexp.MustCompile(`^(http://127\.0\.0\.1:\d+/some/folder/|blob:|data:|about:)`)

// A Tab is the one tab of a browser with a new profile. A script's uncaught error
// fails the test, as does a request for anything outside the site's folder.
type Tab struct {
	T         testing.TB
	Context   context.Context
	Requests  atomic.Int64 // how many have been checked
	downloads string
}

// Start starts a browser, which is stopped when the test ends.
func Start(t testing.TB) *Tab {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is missing: make test installs it")
	}
	// chromedp's own flags turn off the first run, sync and background networking, and for root the sandbox.
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.StartTimeout(patience),
		chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	tab := &Tab{T: t, downloads: t.TempDir()}
	t.Cleanup(cancel)
	tab.Context, cancel = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			t.Errorf("the page threw %+v", e.ExceptionDetails.Exception)
		case *network.EventRequestWillBeSent:
			if tab.Requests.Add(1); !local.MatchString(e.Request.URL) {
				t.Errorf("the page asked for %s", e.Request.URL)
			}
		}
	}))
	t.Cleanup(cancel)
	tab.check(chromedp.Do(tab.Context, chromedp.EmulateViewport(640, 525)))
	_, err = chromedp.CallBrowser(tab.Context, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: tab.downloads})
	tab.check(err)
	return tab
}

func (t *Tab) check(err error) {
	t.T.Helper()
	if err != nil {
		t.T.Fatal(err)
	}
}

func run[T any](t *Tab, action chromedp.Action[T]) T {
	t.T.Helper()
	ctx, cancel := context.WithTimeout(t.Context, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	t.check(err)
	return result
}

// Do runs chromedp's actions.
func (t *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	t.T.Helper()
	run(t, chromedp.Steps(steps...))
}

// Eval returns the value of some JavaScript, or what it promises.
func Eval[T any](t *Tab, script string) T {
	t.T.Helper()
	return run(t, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// Prepare has a script run in every later page, before the page's own.
func (t *Tab) Prepare(script string) {
	t.T.Helper()
	_, err := chromedp.Call(t.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	t.check(err)
}

// Open goes to a page of retro's, and waits until it has loaded its program or given up.
func (t *Tab) Open(url string) {
	t.T.Helper()
	t.Do(chromedp.Navigate(url))
	t.WaitFor(`(document.body.dataset.state ?? "loading") !== "loading"`)
}

// Until waits for something to come true.
func (t *Tab) Until(what string, met func() bool) {
	t.T.Helper()
	for start := time.Now(); !met(); time.Sleep(40 * time.Millisecond) {
		if time.Since(start) > patience {
			t.T.Fatalf("gave up waiting for %s; the page says %q", what, Eval[string](t, `document.title + "\n" + document.body.innerText`))
		}
	}
}

// WaitFor waits for some JavaScript to be true.
func (t *Tab) WaitFor(condition string) {
	t.T.Helper()
	t.Until(condition, func() bool { return Eval[bool](t, "Boolean("+condition+")") })
}

// WaitForText waits for the page or its title to show some text.
func (t *Tab) WaitForText(text string) {
	t.T.Helper()
	t.WaitFor(fmt.Sprintf(`(document.title + "\n" + document.body.innerText).includes(%q)`, text))
}

// Key presses or releases the key with a KeyboardEvent's code.
func (t *Tab) Key(code string, down bool) {
	t.T.Helper()
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Code: code, Key: code}
	if down {
		event.Type = input.DispatchKeyEventTypeRawKeyDown
	}
	_, err := chromedp.Call(t.Context, input.DispatchKeyEvent, event)
	t.check(err)
}

// Tap presses a key and releases it.
func (t *Tab) Tap(code string) {
	t.T.Helper()
	t.Key(code, true)
	t.Key(code, false)
}

// Mouse presses or releases the left button, in the middle of what a CSS selector finds.
func (t *Tab) Mouse(selector string, down bool) {
	t.T.Helper()
	at := Eval[[2]float64](t, fmt.Sprintf(`((r) => [r.x + r.width / 2, r.y + r.height / 2])(document.querySelector(%q).getBoundingClientRect())`, selector))
	event := input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseReleased, X: at[0], Y: at[1], Button: input.MouseButtonLeft, ClickCount: 1}
	if down {
		event.Type, event.Buttons = input.DispatchMouseEventTypeMousePressed, 1
	}
	_, err := chromedp.Call(t.Context, input.DispatchMouseEvent, event)
	t.check(err)
}

// Drop drags files or folders onto the page.
func (t *Tab) Drop(paths ...string) {
	t.T.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		_, err := chromedp.Call(t.Context, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 150, Y: 150, Data: data})
		t.check(err)
	}
}

// Picture returns what the tab shows.
func (t *Tab) Picture() image.Image {
	t.T.Helper()
	picture, err := png.Decode(bytes.NewReader(run(t, chromedp.CaptureScreenshot())))
	t.check(err)
	return picture
}

// Download waits for one, and returns its path.
func (t *Tab) Download(name string) string {
	t.T.Helper()
	path := filepath.Join(t.downloads, name)
	t.Until("the download of "+name, func() bool {
		info, err := os.Stat(path)
		return err == nil && info.Size() > 0
	})
	return path
}
