//go:build cgo && linux

package audio

import (
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/retro/retro/internal/pc/mixer"
	"github.com/retro/retro/internal/testkit/soundtest"
)

// TestMain doubles as a program that plays a tone, sleeps the card, opens it
// again and plays another for ever: oto can open only one device in a process.
func TestMain(m *testing.M) {
	if os.Getenv("AUDIO_TEST_PLAY") == "" {
		os.Exit(m.Run())
	}
	if os.Getenv("AUDIO_TEST_BEEPS") != "" {
		play(1000, time.Minute, true)
	}
	play(1000, 500*time.Millisecond, false)
	time.Sleep(2 * sleepAfter)
	play(3000, time.Minute, false)
}

// Beeps start at each whole multiple of beat on the wall clock.
const beat = 250 * time.Millisecond

func sinceBeat(t time.Time) time.Duration { return time.Duration(t.UnixNano()) % beat }

func play(hz float64, length time.Duration, beeps bool) {
	p, err := Open()
	p.SetVolume(100) // a nil Player takes every call
	if err != nil {
		p.Write(tone(hz, 0, 100))
		p.Close()
		fmt.Fprintln(os.Stderr, err)
		os.Exit(p.Gaps())
	}
	defer p.Close()
	for start, sent := time.Now(), 0; time.Since(start) < length; time.Sleep(5 * time.Millisecond) {
		due := int(mixer.Clock.Count(time.Since(start)))
		samples := tone(hz, sent, due-sent)
		for i := range samples {
			if beeps && sinceBeat(start.Add(mixer.Clock.Time(int64(sent+i)))) > beat/10 {
				samples[i] = 0
			}
		}
		p.Write(samples)
		sent = due
	}
}

// withALSA returns that program, knowing no devices but those in config.
func withALSA(t testing.TB, config string) *exec.Cmd {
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

// overhear starts the program on a card that is a pipe, and drains that at
// 48 kHz. It yields each few milliseconds of sound as they are played.
func overhear(t testing.TB) iter.Seq[[]int16] {
	path := filepath.Join(t.TempDir(), "card")
	if err := unix.Mkfifo(path, 0o666); err != nil {
		t.Fatal(err)
	}
	fd, err := unix.Open(path, unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		t.Fatal(err)
	}
	_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, 4096) // the least, 11 ms
	pipe := os.NewFile(uintptr(fd), path)
	_ = pipe.SetReadDeadline(time.Now().Add(time.Minute))
	cmd := withALSA(t, fmt.Sprintf("pcm.default { type file; file %q; format raw; slave.pcm { type null } }", path))
	cmd.Stderr = os.Stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _, _ = cmd.Process.Kill(), cmd.Wait(), pipe.Close() })

	const block = 10 * time.Millisecond
	raw, sound := make([]byte, 8*mixer.Clock.Count(block)), make([]int16, mixer.Clock.Count(block))
	return func(yield func([]int16) bool) {
		for pace := time.Tick(block); ; <-pace {
			if _, err := io.ReadFull(pipe, raw); err != nil {
				t.Fatalf("the sound never came: %v", err)
			}
			for i := range sound { // the right channel of two, in floats
				sound[i] = int16(32768 * math.Float32frombits(binary.LittleEndian.Uint32(raw[8*i+4:])))
			}
			if !yield(sound) {
				return
			}
		}
	}
}

func TestSoundComesThroughOtoAndALSA(t *testing.T) {
	wanted := []float64{1000, 3000}
	for sound := range overhear(t) {
		// A busy host leaves gaps, so one whole block of each tone is enough.
		if math.Abs(soundtest.Pitch(sound)/wanted[0]-1) < 0.01 && math.Abs(soundtest.Amplitude(sound, wanted[0])/loudness-1) < 0.02 {
			if wanted = wanted[1:]; len(wanted) == 0 {
				break
			}
		}
	}
}

// BenchmarkDelay times 40 beeps from the moment that each is due to the card.
func BenchmarkDelay(b *testing.B) {
	b.Setenv("AUDIO_TEST_BEEPS", "1")
	var delays []time.Duration
	quiet := false
	for sound := range overhear(b) {
		first := slices.IndexFunc(sound, func(v int16) bool { return v > loudness/10 || v < -loudness/10 })
		if first >= 0 && quiet {
			delays = append(delays, sinceBeat(time.Now().Add(mixer.Clock.Time(int64(first)))))
		}
		if quiet = first < 0; len(delays) == 40 {
			break
		}
	}
	slices.Sort(delays)
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "ms-median")
	b.ReportMetric(slices.Max(delays).Seconds()*1000, "ms-worst")
}
