package caverns

import "github.com/retro/retro/runtime"

// song sets a tune for a sound card: a bass line, two voices of chords, and any more parts.
// Without a card the tune is played alone.
func song(tune string, lead runtime.Instrument, bass, lower, upper string, more ...runtime.Part) *runtime.Song {
	return runtime.Must(runtime.NewSong(append([]runtime.Part{
		{Play: tune, Instrument: lead},
		{Play: bass, Instrument: runtime.Bass()},
		{Play: lower, Instrument: runtime.Strings(), Quieter: 8},
		{Play: upper, Instrument: runtime.Strings(), Quieter: 8},
	}, more...)...))
}

func drum(play string) runtime.Part { return runtime.Part{Play: play, Instrument: runtime.Drum()} }

func snare(play string, quieter int) runtime.Part {
	return runtime.Part{Play: play, Instrument: runtime.Snare(), Quieter: quieter}
}

// A semicolon is a bar line.
var (
	titleSong = song(titleMusic, runtime.Piano(),
		"T105 O0 D2. A; B-2. F; >C2.< G; A2. E; D2. A; B-2. F; G2 A2; D2. P",
		"T105 ML O1 L1 A; B-; G; A; A; B-; B-2 A2; A2. P4",
		"T105 ML O2 L1 F; D; E; C+; F; D; D2 E2; F2. P4",
		runtime.Part{Play: "T105 O3 P1; P1; P1; P2 P E; A2. G; F2. D; D2 E2; F2. P", Instrument: runtime.Flute(), Quieter: 6})

	mossSong = song(mossMusic, runtime.Flute(),
		"T140 MS O0 L2 G D; >C< G; A E; D A; G D; >C< G; A D; G G; E B; D A; E B; D A; A E; G D; D F+; G P",
		"T140 O1 L1 B; >C2< B2; >C<; A; B; >C2< B2; >C2< A2; B; B; A; B; A; >C<; B; >C2< A2; B2 P2",
		"T140 O2 L1 D; E2 D2; E; F+; D; E2 D2; E2 F+2; D; G; F+; G; F+; E; D; F+; D2 P2",
		drum("T140 O0 D P D8 D8 P"), snare("T140 P C", 12))

	crystalSong = song(crystalMusic, runtime.Bell(),
		"T131 O0 L1 A; F; D; E; A; F; D2 E2; A; >C2< G2; A2 G2; A2 E2; E",
		"T131 ML O2 L1 C; C; D; <B>; C; C; D2 <B2>; C; C2 <B2>; C2 <B2>; C2 <B2; B",
		"T131 ML O2 L1 E; F; F; E; E; F; F2 E2; E; G; E2 D2; E; E",
		drum("T131 O0 C4. C8 P2"), snare("T131 O5 L8 P C P C P C C C", 20))

	fallsSong = song(fallsMusic, runtime.Piano(),
		"T150 O0 L2 E. B.; >C.< G.; D. A.; B. F+.; E. B.; >C.< G.; A. B.; E. P.",
		"T150 ML O1 L1 B.; >C.<; A.; B.; B.; >C.; C2.< B2.; B2. P2.",
		"T150 ML O2 L1 G.; G.; F+.; D+.; G.; G.; E2. E4. D+4.; G2. P2.",
		drum("T150 O0 E4. P4 E8"), snare("T150 P4. C4.", 15),
		runtime.Part{Play: "T150 O3 L2 P. B.; >E.< P.; P. A.; >D+.< P.; P. G.; >C.< P.; E. P4. F+4.; G. P.", Instrument: runtime.Bell(), Quieter: 9})

	emberSong = song(emberMusic, runtime.Brass(),
		"T175 MS O0 C C C G; C C C G; A- A- A- E-; G G G D; C C C G; B- B- B- F; A- A- A- E-; G G G G",
		"T175 O1 L1 G; G; A-; G; G; B-; A-; G",
		"T175 O2 L1 E-; E-; E-; D; E-; D; C; <B",
		drum("T175 O0 C P8 C8 C P"), snare("T175 P C P C; P C P C8 C8", 8))
)
