package capture

import (
	"bufio"
	"encoding/binary"
	"time"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/pc/mixer"
)

// MaxWAV is the longest WAV: just under the 4 GiB that the format can count.
const MaxWAV = 12 * time.Hour

// A WAV is a 16-bit mono sound file that is written as it goes.
type WAV struct {
	file  files.Output
	out   *bufio.Writer
	bytes uint32
	chunk []byte
}

// NewWAV starts a file. A pipe cannot be given the length afterwards, so there
// the header keeps the greatest one, and players read to the end.
func NewWAV(file files.Output) *WAV {
	w := &WAV{file: file, out: bufio.NewWriterSize(file, 64<<10)}
	_, _ = w.out.Write(wavHeader(uint32(2 * mixer.Clock.Count(MaxWAV)))) // fits the buffer
	return w
}

// Write adds samples at mixer.SampleRate, up to MaxWAV in all.
func (w *WAV) Write(samples []int16) error {
	chunk := w.chunk[:0]
	for _, v := range samples {
		chunk = binary.LittleEndian.AppendUint16(chunk, uint16(v))
	}
	w.chunk, w.bytes = chunk, w.bytes+uint32(len(chunk))
	_, err := w.out.Write(chunk)
	return err
}

// Close fills in the length and commits the file.
func (w *WAV) Close() error {
	_ = w.out.Flush()
	_ = w.file.Patch(0, wavHeader(w.bytes))
	return w.file.Commit() // reports those two as well
}

func wavHeader(dataBytes uint32) []byte {
	const pcm, channels, sampleBytes = 1, 1, 2
	long := binary.LittleEndian.AppendUint32
	h := long([]byte("RIFF"), 36+dataBytes)
	h = long(append(h, "WAVEfmt "...), 16)
	h = appendWords(h, pcm, channels)
	h = long(long(h, mixer.SampleRate), mixer.SampleRate*sampleBytes)
	h = appendWords(h, sampleBytes, 8*sampleBytes)
	return long(append(h, "data"...), dataBytes)
}
