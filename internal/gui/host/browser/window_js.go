package browser

import (
	"image"
	"reflect"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/host/shader"
	"github.com/retro/retro/internal/run/config/action"
)

// A window is the page's canvas, and a host.Page.
type window struct {
	tab          *tab
	events       []host.Event
	woken, drawn signal
	size         image.Point
	pad          host.Pad
	touch        bool

	title     string
	noPointer bool
	controls  *host.Controls

	versions []uint64 // of the pictures that the page has
	lost     bool     // it has none of them, nor the layer
	pixels   []byte
}

var _ host.Page = (*window)(nil)

// OpenWindow takes the size that the page has. It is the browser that fills the screen, and only on a click.
func (t *tab) OpenWindow(image.Point, bool) (host.Window, error) {
	shaders := struct {
		Quad  string   `json:"quad"`
		Layer string   `json:"layer"`
		Looks []string `json:"looks"` // 1 for CRT, plus 2 for Blend
	}{Quad: shader.Quad, Layer: shader.Layer}
	for _, look := range shader.Looks {
		shaders.Looks = append(shaders.Looks, shader.Picture(look))
	}
	post(t, "open", shaders, nil)
	t.window.lost = true
	return &t.window, nil
}

func (w *window) receive(kind string, in input) {
	defer w.woken.raise()
	w.lost = w.lost || kind == "lost"
	e, ok := in.event(kind)
	switch {
	case !ok, e.Kind == host.PadChange && e.Pad == w.pad:
		return
	case e.Kind == host.PadChange:
		w.pad = e.Pad
	case e.Kind == host.Resize:
		w.size, w.touch = e.Size, in.Touch
	}
	w.events = append(w.events, e)
}

func (w *window) Serve(f func()) error {
	f()
	return nil
}

// Wait needs no timeout, since everything comes as a message.
func (w *window) Wait(time.Duration) []host.Event {
	if len(w.events) == 0 {
		<-w.woken
	}
	events := w.events
	w.events = nil
	return events
}

func (w *window) Wake()                 { w.woken.raise() }
func (w *window) Size() image.Point     { return w.size }
func (w *window) Locks() host.Mods      { return 0 } // a page learns them from its first key
func (w *window) HasPad() bool          { return w.pad.Plugged }
func (w *window) Stale() bool           { return w.lost }
func (w *window) SetFullscreen(on bool) { post(w.tab, "fullscreen", on, nil) }
func (w *window) FocusControls()        { post(w.tab, "focus", true, nil) }
func (w *window) Close()                {}

// Keeps also has the function keys that a phone lacks, so that no hint names them.
func (w *window) Keeps(c action.Chord) bool { return browsersOwn(c) || w.touch && c.Key.IsFunction() }

// browsersOwn reports whether a browser's user expects a key to reload, fill the
// screen or open the tools, or the browser will not hand it over at all.
func browsersOwn(c action.Chord) bool {
	switch c.Key.String() {
	case "f5", "f11", "f12":
		return true
	case "f4":
		return c.Ctrl || c.Alt
	case "pageup", "pagedown", "tab", "w", "t", "n":
		return c.Ctrl
	}
	return false
}

func (w *window) SetTitle(title string) {
	if title != w.title {
		w.title = title
		post(w.tab, "title", title, nil)
	}
}

func (w *window) HidePointer(hide bool) {
	if hide != w.noPointer {
		w.noPointer = hide
		post(w.tab, "pointer", !hide, nil)
	}
}

func (w *window) ShowControls(c host.Controls) {
	if !reflect.DeepEqual(&c, w.controls) {
		w.controls = &c
		post(w.tab, "controls", c, nil)
	}
}

func (w *window) Tell(text string, trouble bool) {
	if trouble {
		post(w.tab, "trouble", text, nil)
	} else {
		post(w.tab, "toast", text, nil)
	}
}

func (w *window) Yield() {
	const longestDeaf = 12 * time.Millisecond
	if time.Since(w.tab.heard) > longestDeaf {
		w.tab.bridge.Call("echo")
		<-w.tab.echo
	}
}

// A box is a rectangle's left, top, width and height.
type box [4]int

func boxOf(r image.Rectangle) box { return box{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

// A frame goes with the pixels of each fresh picture, and then of each changed part of the layer.
type frame struct {
	Size       box       `json:"size"`
	Background [3]byte   `json:"background"`
	CRT        bool      `json:"crt"`
	Blend      bool      `json:"blend"`
	Age        float64   `json:"age"` // in milliseconds
	Pictures   []picture `json:"pictures"`
	Changed    []box     `json:"changed"`
	Used       []box     `json:"used"`
}

type picture struct {
	Place box  `json:"place"`
	Fresh *box `json:"fresh"`
}

// Draw waits until the page has shown the frame, so that no more are painted than can be seen.
func (w *window) Draw(f *host.Frame) {
	out := frame{
		Size: boxOf(f.Layer.Image.Rect), Background: [3]byte{f.Background.R, f.Background.G, f.Background.B},
		CRT: f.Look.CRT, Blend: f.Look.Blend, Age: time.Since(f.Time).Seconds() * 1000,
	}
	changed := f.Layer.Changed
	if w.pixels = w.pixels[:0]; w.lost {
		w.lost, w.versions, changed = false, nil, f.Layer.Used
	}
	for i, p := range f.Pictures {
		out.Pictures = append(out.Pictures, picture{Place: boxOf(p.Place)})
		if i == len(w.versions) {
			w.versions = append(w.versions, ^p.Version)
		}
		if w.versions[i] != p.Version {
			w.versions[i], out.Pictures[i].Fresh = p.Version, new(w.pack(p.Image, p.Image.Rect))
		}
	}
	for _, part := range changed {
		out.Changed = append(out.Changed, w.pack(f.Layer.Image, part))
	}
	for _, part := range f.Layer.Used {
		out.Used = append(out.Used, boxOf(part))
	}
	post(w.tab, "frame", out, w.pixels)
	<-w.drawn
}

func (w *window) pack(img *image.RGBA, part image.Rectangle) box {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		w.pixels = append(w.pixels, img.Pix[img.PixOffset(part.Min.X, y):][:4*part.Dx()]...)
	}
	return boxOf(part)
}
