package browser

import (
	"encoding/json"
	"fmt"
	"syscall/js"
	"time"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/host/audio"
)

// A tab is the host. WebAssembly has one thread and no pre-emption, so it needs no locks.
type tab struct {
	bridge   js.Value // worker.js's
	files    Files
	database indexedDB
	window   window
	card     card
	heard    time.Time // when the page last got a word in
	echo     signal
	played   signal // the player has asked to start
	mail     mail
}

// Open returns the page as a host, or false if the program was not started by one, as under Node.
func Open() (host.Host, bool) {
	t := &tab{bridge: js.Global().Get("retroPage"), echo: newSignal(), played: newSignal()}
	if t.bridge.IsUndefined() {
		return nil, false
	}
	t.window = window{tab: t, woken: newSignal(), drawn: newSignal()}
	t.card.tab = t
	t.database = indexedDB{tab: t, waiting: map[int]chan answer{}}
	t.files.download = func(name string, data []byte) { post(t, "download", name, data) }
	t.files.stored.database = &t.database
	t.bridge.Call("listen", js.FuncOf(t.receive)) // which at once gives the files, and the window's size
	return t, true
}

func (t *tab) Files() files.System { return &t.files }

func (t *tab) OpenSound() (*audio.Player, error) { return audio.OpenSink(&t.card), nil }

// AwaitPlayer implements host.Lobby.
func (t *tab) AwaitPlayer(title string) {
	post(t, "ready", title, nil)
	<-t.played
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
	case "play":
		t.played.raise()
	case "drawn":
		t.window.drawn.raise()
	case "level":
		t.card.correct(read[level](body))
	case "file":
		file := read[record](body)
		file.data = bytesOf(args[2])
		_ = t.files.visit.change(file) // memory cannot fail
	case "stored":
		t.database.hear(read[answer](body), bytesOf(args[2]))
	case "letter":
		t.mail.deliver(read[int](body), bytesOf(args[2]))
	case "changed":
		t.files.stored.refresh()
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

func bytesOf(array js.Value) []byte {
	if !array.Truthy() {
		return nil
	}
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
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
