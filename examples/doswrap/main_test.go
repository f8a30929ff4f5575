package main

import (
	"os"
	"testing"
	"time"

	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/dos"
)

func TestEscQuits(t *testing.T) {
	program := runtime.Must(dos.Load(os.DirFS("game"), "vsync.com"))
	m := runtime.Must(dos.NewMachine(runtime.Config{Machine: runtime.MachineXT}, program))
	defer m.Close()
	if err := m.Run(time.Second); err != nil || m.Done() {
		t.Fatalf("it ended by itself (%v)", err)
	}
	m.Press(runtime.KeyEsc)
	if err := m.Run(time.Second); err != nil {
		t.Fatal(err)
	}
	if code, exited := m.ExitCode(); !exited || code != 0 {
		t.Errorf("exited: %t, with code %d, after printing %q", exited, code, m.Output())
	}
}
