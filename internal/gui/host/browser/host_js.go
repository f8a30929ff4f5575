package browser

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"syscall/js"
	"testing/fstest"
	"time"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/host/audio"
)

// A tab is the host. WebAssembly has one thread and no pre-emption, so it needs no locks.
type tab struct {
	bridge js.Value // worker.js's
	files  Files
	window window
	card   card
	heard  time.Time // when the page last got a word in
	echo   signal
}

// Open returns the page as a host, or false if the program was not started by one, as under Node.
func Open() (host.Host, bool) {
	t := &tab{bridge: js.Global().Get("retroPage"), echo: newSignal()}
	if t.bridge.IsUndefined() {
		return nil, false
	}
	t.window = window{tab: t, woken: newSignal(), drawn: newSignal()}
	t.card.tab = t
	t.files.Download = func(name string, data []byte) { post(t, "download", fileNote{Name: name}, data) }
	t.files.Store = func(name string, file *fstest.MapFile) {
		if file == nil {
			post(t, "store", fileNote{Name: name, Gone: true}, nil)
		} else {
			post(t, "store", fileNote{Name: name, Folder: file.Mode.IsDir()}, file.Data)
		}
	}
	t.bridge.Call("listen", js.FuncOf(t.receive)) // which at once gives the files, and the window's size
	return t, true
}

func (t *tab) Files() files.System { return &t.files }

func (t *tab) OpenSound() (*audio.Player, error) { return audio.OpenSink(&t.card), nil }

// A fileNote goes with a file's bytes, in either direction.
type fileNote struct {
	Name   string `json:"name"`
	Folder bool   `json:"folder"`
	Gone   bool   `json:"gone"`
}

var uint8Array = js.Global().Get("Uint8Array")

// post sends the page a message.
func post[T any](t *tab, kind string, body T, data []byte) {
	text, _ := json.Marshal(body) // all are plain data
	if len(data) == 0 {
		t.bridge.Call("post", kind, string(text))
		return
	}
	bytes := uint8Array.New(len(data))
	js.CopyBytesToJS(bytes, data)
	t.bridge.Call("post", kind, string(text), bytes)
}

// receive takes a message from the page. It must not block.
func (t *tab) receive(_ js.Value, args []js.Value) any {
	t.heard = time.Now()
	switch kind, body := args[0].String(), args[1].String(); kind {
	case "echo":
		t.echo.raise()
	case "drawn":
		t.window.drawn.raise()
	case "level":
		t.card.correct(read[level](body))
	case "file":
		t.putFile(read[fileNote](body), args[2])
	default:
		t.window.receive(kind, read[input](body))
	}
	return nil
}

func read[T any](body string) (v T) {
	if err := json.Unmarshal([]byte(body), &v); err != nil {
		panic(fmt.Sprintf("the page sent %s: %v", body, err))
	}
	return v
}

func (t *tab) putFile(note fileNote, bytes js.Value) {
	switch {
	case note.Gone:
		t.files.Put(note.Name, nil)
	case note.Folder:
		t.files.Put(note.Name, &fstest.MapFile{Mode: fs.ModeDir})
	default:
		data := make([]byte, bytes.Length())
		js.CopyBytesToGo(data, bytes)
		t.files.Put(note.Name, &fstest.MapFile{Data: data})
	}
}

// A signal wakes the goroutine that waits on it, or else the next to.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
