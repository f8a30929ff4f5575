//go:build !js

package browsers

import (
	"context"
	"encoding/json"
	"os/exec"
	"regexp"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// local matches what stays within a site that Serve serves.
var local = regexp.MustCompile(`^(http://127\.0\.0\.1:\d+/some/folder/|blob:|data:|about:)`)

// A Chromium is a Tab in that browser, with what only its protocol can do. A script's uncaught
// error fails the test, as does a request for anything outside the site's folder.
type Chromium struct {
	*Tab
	*cdp
}

// cdp is a driver by Chromium's own protocol.
type cdp struct {
	Context  context.Context
	Requests atomic.Int64 // how many have been checked
	Prompts  atomic.Int64 // how many times the page has asked before it was left

	test      testing.TB
	cancel    context.CancelFunc
	modifiers int64
}

// StartChromium starts a headless browser, which is stopped when the test ends.
func StartChromium(t testing.TB) Chromium {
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
	d, err := newCDP(ctx, t)
	t.Cleanup(d.cancel)
	tab.check(err)
	tab.driver = d
	_, err = chromedp.CallBrowser(d.Context, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: tab.downloads})
	tab.check(err)
	return Chromium{tab, d}
}

func newCDP(parent context.Context, t testing.TB) (*cdp, error) {
	d := &cdp{test: t}
	d.Context, d.cancel = chromedp.NewContext(parent, chromedp.WithListener(d.hear))
	return d, chromedp.Do(d.Context, chromedp.EmulateViewport(640, 525))
}

func (d *cdp) hear(event any) {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		d.test.Errorf("the page threw %+v", e.ExceptionDetails.Exception)
	case *network.EventRequestWillBeSent:
		d.Requests.Add(1)
		if !local.MatchString(e.Request.URL) {
			d.test.Errorf("the page asked for %s", e.Request.URL)
		}
	case *page.EventJavascriptDialogOpening:
		d.Prompts.Add(1)
		go func() { // a listener must not wait
			_, _ = chromedp.Call(d.Context, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}) // or the navigation fails
		}()
	}
}

// run brings the tab to the front, since one that is hidden stands still.
func run[T any](d *cdp, action chromedp.Action[T]) (result T, err error) {
	ctx, cancel := context.WithTimeout(d.Context, patience)
	defer cancel()
	if _, err := chromedp.Call(ctx, page.BringToFront, struct{}{}); err != nil {
		return result, err
	}
	return chromedp.Run(ctx, action)
}

func (d *cdp) do(steps ...chromedp.Action[chromedp.Void]) error {
	_, err := run(d, chromedp.Steps(steps...))
	return err
}

func (d *cdp) navigate(url string) error { return d.do(chromedp.Navigate(url)) }

func (d *cdp) evaluate(script string) (json.RawMessage, error) {
	text, err := run(d, chromedp.Evaluate[string](script+".then(JSON.stringify)", chromedp.EvalAwaitPromise))
	return json.RawMessage(text), err
}

func (d *cdp) key(k key, down bool) error {
	if k.name == "Shift" {
		d.modifiers ^= 8 // its bit
	}
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Code: k.code, Key: k.name, WindowsVirtualKeyCode: k.virtual, Modifiers: d.modifiers}
	if down {
		event.Type, event.Text = input.DispatchKeyEventTypeKeyDown, k.text
	}
	_, err := chromedp.Call(d.Context, input.DispatchKeyEvent, event)
	return err
}

func (d *cdp) mouse(x, y float64, down bool) error {
	event := input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseReleased, X: x, Y: y, Button: input.MouseButtonLeft, ClickCount: 1}
	if down {
		event.Type, event.Buttons = input.DispatchMouseEventTypeMousePressed, 1
	}
	_, err := chromedp.Call(d.Context, input.DispatchMouseEvent, event)
	return err
}

func (d *cdp) choose(selector string, paths []string) error {
	return d.do(chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
}

func (d *cdp) screenshot() ([]byte, error) { return run(d, chromedp.CaptureScreenshot()) }

func (d *cdp) another() (driver, error) { return newCDP(d.Context, d.test) }

func (d *cdp) close() error {
	d.cancel()
	return nil
}

// Do runs chromedp's actions.
func (c Chromium) Do(steps ...chromedp.Action[chromedp.Void]) {
	c.T.Helper()
	c.check(c.do(steps...))
}

// Prepare has a script run in every later page, before the page's own.
func (c Chromium) Prepare(script string) {
	c.T.Helper()
	_, err := chromedp.Call(c.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	c.check(err)
}

// Drop drags files or folders onto the page.
func (c Chromium) Drop(paths ...string) {
	c.T.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		_, err := chromedp.Call(c.Context, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 150, Y: 150, Data: data})
		c.check(err)
	}
}

// Phone makes the tab a touch screen of a size, until the test ends.
func (c Chromium) Phone(width, height int64) {
	c.T.Helper()
	c.Do(chromedp.EmulateViewport(width, height, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch))
	c.T.Cleanup(func() { c.Do(chromedp.EmulateViewport(640, 525)) })
}

// Touch puts a finger on what a CSS selector finds. The result lifts it.
func (c Chromium) Touch(selector string) (lift func()) {
	c.T.Helper()
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		_, err := chromedp.Call(c.Context, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
		c.check(err)
	}
	at := c.middle(selector)
	touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: at[0], Y: at[1]})
	return func() { touch(input.DispatchTouchEventTypeTouchEnd) }
}
