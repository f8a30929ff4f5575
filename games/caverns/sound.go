package caverns

import (
	"sync"

	"github.com/retro/retro/runtime"
)

//go:generate go run ./cmd/foley data

func tune(play string) []runtime.Note { return runtime.Must(runtime.Tune(play)) }

func sample(name string) func() *runtime.Sample {
	return sync.OnceValue(func() *runtime.Sample { return runtime.Must(runtime.SampleFromWAV(file(name))) })
}

var (
	bell     = sample("bell.wav")
	rockfall = sample("rockfall.wav")

	// At T255 a 64th note is one tick.
	jumpSound   = tune("T255 ML L64 O2 E G A > C D")
	springSound = tune("T255 ML L64 O1 G E C E G > C E G > C E G")
	stompSound  = tune("T255 ML L64 O3 C < G D < A E > A > E")
	crackSound  = tune("T255 ML L64 O0 G P E P A")
	fanfare     = tune("T175 O3 L16 C E G > C8 < G > C8 ML E4. MN D E ML G2")
	// Gems climb a scale.
	gemSounds = [...][]runtime.Note{
		tune("T255 ML O4 C32 G16"), tune("T255 ML O4 D32 A16"), tune("T255 ML O4 E32 B16"),
		tune("T255 ML O4 G32 > D16"), tune("T255 ML O4 A32 > E16"),
	}
)

// The speaker has one voice, so each tune drops to its own bass between phrases. music.go adds to them for a card.
// A line is two bars. The tempos make an eighth note a whole number of ticks.
const (
	titleMusic = `T105 L8 MN
		O1 D A O2 D F A4 G F       O0 B- O1 F B- O2 D F4 E D
		O1 C G O2 C E G4 F E       O0 A O1 E A O2 C+ E2
		O1 D A O2 D F A4 O3 C D    O1 B- O2 F B- O3 D F4 E D
		O1 G O2 D G B- O1 A O2 E A O3 C+   ML D2. P4`

	mossMusic = `T140 L8 MS
		O1 G O2 G B O3 D O1 D O3 D O2 B G    O1 C O3 C E C O1 G O2 B MN G4 MS
		O1 A O2 A O3 C E O1 E O3 E C O2 A    O1 D O2 F+ A O3 D MN O2 A4 P4 MS
		O1 G O2 G B O3 D O1 D O3 G F+ G      O1 C O3 E G E O1 G O3 D MN O2 B4 MS
		O1 A O3 C O2 B A O1 D O2 F+ A F+     MN G4 O1 D4 G4 P4
		O2 E4. F+ G4 B4                      A4. G F+4 D4
		E4. F+ G B O3 E4                     D4. C+ D4 P4
		C4. O2 B A4 O1 A4                    O2 B4. A G4 O1 G4
		MS O2 A B O3 C O2 A F+ D E F+        MN G2 P2`

	crystalMusic = `T131 L8 MS
		O1 A O2 E A B O3 C E O2 B O3 C     O1 F O2 C A B O3 C F O2 B O3 C
		O1 D O2 D F A O3 D F E D           O1 E O2 E G+ B MN O3 E4 P4 MS
		O1 A O2 E A B O3 C E A G           O1 F O2 C A O3 C F A G F
		O1 D O2 A O3 D F O1 E O2 B O3 E O2 G+    MN A2 P2
		O3 E4 P O2 E O3 D4 P O2 D          O3 C4 O2 B A B4 O1 G4
		O3 C4 P O2 C B4 P O1 B             O2 A4 G+ F+ G+4 O1 E4`

	fallsMusic = `T150 L8 MN
		O1 E B O2 E G4 F+ E4. O1 B4.       C G O2 C E4 G B4. G4.
		O1 D A O2 D F+4 G A4. F+4.         O0 B O1 F+ B O2 D+4 E F+4. P4.
		O1 E B O2 E G4 A B4. O3 E4.        O1 C G O2 E O3 E4 D C4. O2 G4.
		O1 A O2 E A O3 C O2 B A G4. F+4.   ML E2. P2.`

	emberMusic = `T175 L8 MS
		O1 C C O2 C O1 C O2 E- O1 C O2 D O1 B-     C C O2 C O1 C O2 G F+ F E-
		O0 A- A- O1 A- O0 A- O2 C O0 A- O2 E- C    O0 G G O1 G B O2 D F E- D
		MN O3 C4 O1 C O2 G O3 E-4 D C              D4 O1 B- O2 B- F4 G A-
		O3 C4 O1 A- O2 A- O3 F4 E- C               D4 O2 B4 G4 MS O1 G G`
)
