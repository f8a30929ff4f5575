// Foley computes the sampled sounds of caverns, and writes them into the folder that it is given.
package main

import (
	"encoding/binary"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
)

const hz = 11025

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: foley FOLDER")
	}
	for name, file := range map[string][]byte{"bell.wav": record(0.9, bell), "rockfall.wav": record(0.7, rockfall())} {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), file, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// bell is struck twice, a fifth apart. Its overtones are out of tune, and the higher die sooner.
func bell(t float64) (level float64) {
	for _, stroke := range [...]struct{ at, hz float64 }{{0, 659}, {0.13, 988}} {
		for i, ratio := range [...]float64{1, 2.01, 2.76, 4.07} {
			if age, n := t-stroke.at, float64(i+1); age >= 0 {
				level += 0.5 / n * math.Exp(-4*n*age) * math.Sin(2*math.Pi*stroke.hz*ratio*age)
			}
		}
	}
	return level
}

// rockfall is a falling thump and three bursts of noise, each duller than the last.
func rockfall() func(t float64) float64 {
	random, rumble := rand.New(rand.NewPCG(1, 2)), 0.0
	return func(t float64) float64 {
		rumble += (2*random.Float64() - 1 - rumble) * 0.6 * math.Exp(-3*t)
		level := 0.8 * math.Exp(-7*t) * math.Sin(2*math.Pi*30*(1-math.Exp(-9*t)))
		for _, at := range [...]float64{0, 0.16, 0.29} {
			if t >= at {
				level += 2 * rumble * math.Exp(-11*(t-at))
			}
		}
		return level
	}
}

// record returns an 8-bit WAV file, with loud passages squeezed to fit.
func record(seconds float64, sound func(t float64) float64) []byte {
	n := uint32(seconds*hz) &^ 1
	file, err := binary.Append(nil, binary.LittleEndian, struct {
		Riff               [4]byte
		Size               uint32
		WaveFmt            [8]byte
		FmtSize            uint32
		Encoding, Channels uint16
		Hz, BytesASecond   uint32
		Block, Bits        uint16
		Data               [4]byte
		DataSize           uint32
	}{[4]byte([]byte("RIFF")), 36 + n, [8]byte([]byte("WAVEfmt ")), 16, 1, 1, hz, hz, 1, 8, [4]byte([]byte("data")), n})
	if err != nil {
		log.Fatal(err)
	}
	for i := range n {
		file = append(file, byte(128+math.Round(127*math.Tanh(1.5*sound(float64(i)/hz)))))
	}
	return file
}
