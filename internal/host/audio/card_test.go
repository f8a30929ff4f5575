//go:build cgo && linux

package audio

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/retro/retro/internal/speaker"
	"github.com/retro/retro/internal/speaker/soundtest"
)

// TestMain doubles as a program that plays a tone, sleeps the card, opens it
// again and plays another for ever: oto can open only one device in a process.
func TestMain(m *testing.M) {
	if os.Getenv("AUDIO_TEST_PLAY") == "" {
		os.Exit(m.Run())
	}
	play(1000, 500*time.Millisecond)
	time.Sleep(2 * sleepAfter)
	play(3000, time.Minute)
}

func play(hz float64, length time.Duration) {
	p, err := Open()
	defer p.Close()
	p.SetVolume(100) // a nil Player takes every call
	if err != nil {
		p.Write(tone(hz, 0, 100))
		fmt.Fprintln(os.Stderr, err)
		os.Exit(p.Gaps())
	}
	for start, sent := time.Now(), 0; time.Since(start) < length; time.Sleep(5 * time.Millisecond) {
		due := int(speaker.Clock.Count(time.Since(start)))
		p.Write(tone(hz, sent, due-sent))
		sent = due
	}
}

// withALSA returns that program, knowing no devices but those in config.
func withALSA(t *testing.T, config string) *exec.Cmd {
	path := filepath.Join(t.TempDir(), "alsa.conf")
	if err := os.WriteFile(path, []byte(config), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), "AUDIO_TEST_PLAY=1", "ALSA_CONFIG_PATH="+path)
	return cmd
}

func TestNoCardIsOneLine(t *testing.T) {
	if said, err := withALSA(t, "").CombinedOutput(); err != nil || string(said) != errNoCard.Error()+"\n" {
		t.Errorf("%v; it said:\n%s", err, said)
	}
}

func TestSoundComesThroughOtoAndALSA(t *testing.T) {
	path := filepath.Join(t.TempDir(), "card")
	if err := unix.Mkfifo(path, 0o666); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = pipe.Close() }()
	_ = pipe.SetReadDeadline(time.Now().Add(time.Minute))
	cmd := withALSA(t, fmt.Sprintf("pcm.default { type file; file %q; format raw; slave.pcm { type null } }", path))
	cmd.Stderr = os.Stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = cmd.Process.Kill(); _ = cmd.Wait() }()

	// A busy host leaves gaps, so one whole block of each tone is enough.
	const block = 10 * time.Millisecond
	raw, sound := make([]byte, 8*speaker.Clock.Count(block)), make([]int16, speaker.Clock.Count(block))
	pace := time.NewTicker(block)
	defer pace.Stop()
	for wanted := []float64{1000, 3000}; len(wanted) > 0; <-pace.C {
		if _, err := io.ReadFull(pipe, raw); err != nil {
			t.Fatalf("never heard %v Hz: %v", wanted[0], err)
		}
		for i := range sound { // the right channel of two, in floats
			sound[i] = int16(32768 * math.Float32frombits(binary.LittleEndian.Uint32(raw[8*i+4:])))
		}
		if math.Abs(soundtest.Pitch(sound)/wanted[0]-1) < 0.01 && math.Abs(soundtest.Amplitude(sound, wanted[0])/loudness-1) < 0.02 {
			wanted = wanted[1:]
		}
	}
}
