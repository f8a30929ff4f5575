package symbols

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/nasm"
)

var host = atomicfile.OS

func write(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func program(t *testing.T, path string, code []byte) run.Program {
	t.Helper()
	file, err := dos.Open(host, write(t, path, code))
	if err != nil {
		t.Fatal(err)
	}
	return run.DOS(file)
}

func wantNames(t *testing.T, table *Table, segment uint16, want map[uint16]string) {
	t.Helper()
	for offset, name := range want {
		if got := table.Name(board.Address{Segment: segment, Offset: offset}); got != name {
			t.Errorf("%s: %04X:%04X is %q, want %q", table.File, segment, offset, got, name)
		}
	}
}

func TestNASM(t *testing.T) {
	for _, kind := range []string{"all", "symbols", "listing"} {
		dir := t.TempDir()
		options := []string{"-l", filepath.Join(dir, "GAME.LST")}
		if kind != "listing" {
			options = []string{"--before", "[map " + kind + " " + filepath.Join(dir, "game.map") + "]"}
		}
		code := nasm.File(t, "testdata/game.asm", options...)
		table, err := Load(host, program(t, filepath.Join(dir, "game.com"), code), "")
		if err != nil {
			t.Fatal(err)
		}
		wantNames(t, table, 0x800, map[uint16]string{
			0xFF: "", 0x100: "start", 0x103: "start+0x3", 0x106: "start.loop", 0x108: "draw", 0x109: "draw+0x1", 0x10A: "plain",
			0x119: "table", 0x12D: "later", 0x130: "message", 0x134: "buffer", 0x8000: "",
		})
		if s, _ := table.Routine(0x8107); s.Name != "start" {
			t.Errorf("%s: the routine round start.loop is %q", kind, s.Name)
		}
		if kind == "symbols" {
			continue
		}
		rebuilt := program(t, filepath.Join(dir, "game.com"), append([]byte{0x90}, code[3:]...))
		if _, err := Load(host, rebuilt, filepath.Join(dir, table.File)); err == nil || !strings.Contains(err.Error(), "another build") {
			t.Errorf("%s of another build: %v", kind, err)
		}
		table, _ = Load(host, rebuilt, "")
		if table.File != "" || !strings.Contains(table.Warning, "another build") {
			t.Errorf("%s of another build, beside it: %+v", kind, table)
		}
	}
}

func TestLinkers(t *testing.T) {
	exe := append([]byte("MZ\x00\x00\x01\x00\x00\x00\x02\x00\x00\x00\xFF\xFF\x00\x00\x00\x02\x00\x00\x04\x00\x00\x00\x1C"), make([]byte, 487)...)
	for name, tt := range map[string]struct{ text, draw string }{
		"Microsoft": {" Start  Stop   Length Name Class\r\n 00000H 001DFH 001E0H _TEXT CODE\r\n\r\n Origin   Group\r\n 0010:0   DGROUP\r\n\r\n" +
			"  Address         Publics by Value\r\n\r\n 0000:0010       _main\r\n 0000:0012  Abs  __acrtused\r\n 0002:0008       _draw\r\n\r\n" +
			"Line numbers for game.obj(game.c) segment _TEXT\r\n\r\n     4 0000:0011     5 0000:0013\r\nProgram entry point at 0000:0004\r\n", "_draw"},
		"Borland": {"Detailed map of segments\n\n 0000:0011 0100 C=CODE S=_TEXT G=(none) M=GAME.C ACBP=28\n\n  Address         Publics by Name\n\n" +
			" 0002:0008 idle  draw(int,char far*)\n 0000:0010       _main\n 0000:0012 idle  __AHSHIFT\n\nProgram entry point at 0000:0004\n", "draw(int,char far*)"},
		"Watcom": {"_TEXT CODE AUTO 0000:0000 000001e0\n|   Memory Map   |\n\nModule: game.obj(game.c)\n0002:0008+     draw_\n0000:0010      _main\n" +
			"Entry point address: 0000:0004\n", "draw_"},
	} {
		dir := t.TempDir()
		game := program(t, filepath.Join(dir, "game.exe"), exe)
		table, err := Load(host, game, write(t, filepath.Join(dir, name), []byte(tt.text)))
		if err != nil || table.Warning != "" {
			t.Fatalf("%s: %v, %+v", name, err, table)
		}
		wantNames(t, table, 0x810, map[uint16]string{0x4: "", 0x10: "_main", 0x13: "_main+0x3", 0x28: tt.draw})
		table, _ = Load(host, game, write(t, filepath.Join(dir, name), []byte(strings.Replace(tt.text, "0000:0004", "0000:0008", 1))))
		if !strings.Contains(table.Warning, "entry point") {
			t.Errorf("%s with another entry point: the warning is %q", name, table.Warning)
		}
	}
}

func TestAGamesOwnMapIsPassedOver(t *testing.T) {
	dir := t.TempDir()
	level := write(t, filepath.Join(dir, "game.map"), []byte("####\n#..#\n"))
	game := program(t, filepath.Join(dir, "game.com"), []byte{0xC3})
	if table, err := Load(host, game, ""); err != nil || table.File != "" || table.Warning != "" {
		t.Errorf("found unasked: %+v, %v", table, err)
	}
	if _, err := Load(host, game, level); err == nil || !strings.Contains(err.Error(), "not a NASM map") {
		t.Errorf("named: %v", err)
	}
}
