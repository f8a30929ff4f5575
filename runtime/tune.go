package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/retro/retro/internal/game/guest"
)

// Tune reads music in the language of BASIC's PLAY statement, for [PC.Play], [PC.PlayOn] or [PC.Music].
//
//	A to G    a note; then # or + for sharp, or - for flat; then a length, if not the usual one (or 0)
//	N0 to N84 a note by its number; N0 is a rest
//	P or R    a rest, with a length as for a note; P0 is no rest at all
//	.         after a note or rest, makes it half as long again; a second dot adds a quarter
//	O0 to O6  the octave (4); middle C begins octave 2, as it did on a PC
//	> and <   an octave up or down
//	L1 to L64 the usual length (4): 1 is a whole note, and 4 a quarter
//	T32..T255 quarter notes a minute (120)
//	MN ML MS  notes sound for 7/8 of their length (the default), all of it, or 3/4
//
// Letter case, white space, semicolons, MB and MF make no difference. Notes start and
// end on ticks, so a quick tune wants a smaller [Config.Divisor].
func Tune(play string) ([]Note, error) {
	t := tuneReader{text: []rune(play), octave: 4, length: 4, tempo: 120, eighths: 7}
	for t.peek() != endOfTune {
		start := t.next
		if err := t.command(); err != nil {
			before := string(t.text[:start])
			column := len([]rune(before[strings.LastIndexByte(before, '\n')+1:])) + 1
			return nil, fmt.Errorf("line %d, column %d of the tune, at %q: %w", strings.Count(before, "\n")+1, column, strings.TrimSpace(string(t.text[start:t.next])), err)
		}
	}
	return t.notes, nil
}

const (
	semitones          = 12
	highestNote        = guest.HighestNote
	highestOctave      = highestNote/semitones - 1
	endOfTune     rune = -1
)

type tuneReader struct {
	text  []rune
	next  int
	notes []Note

	octave, length, tempo int
	eighths               int // how much of its length a note sounds for
}

// peek skips white space, and returns the next character as a capital.
func (t *tuneReader) peek() rune {
	for ; t.next < len(t.text); t.next++ {
		if r := t.text[t.next]; !unicode.IsSpace(r) {
			return unicode.ToUpper(r)
		}
	}
	return endOfTune
}

// take passes the next character if it is one of those given.
func (t *tuneReader) take(oneOf string) bool {
	found := strings.ContainsRune(oneOf, t.peek())
	if found {
		t.next++
	}
	return found
}

func (t *tuneReader) atDigit() bool { return t.peek() >= '0' && t.peek() <= '9' }

func (t *tuneReader) number(what string, least, most int) (n int, err error) {
	given := t.atDigit()
	for ; t.next < len(t.text) && t.text[t.next] >= '0' && t.text[t.next] <= '9'; t.next++ {
		n = min(10*n+int(t.text[t.next]-'0'), most+1)
	}
	if !given || n < least || n > most {
		return 0, fmt.Errorf("%s must be from %d to %d", what, least, most)
	}
	return n, nil
}

func (t *tuneReader) command() (err error) {
	letter := t.peek()
	t.next++
	switch letter {
	case 'A', 'B', 'C', 'D', 'E', 'F', 'G':
		n := t.octave*semitones + strings.IndexRune("C D EF G A B", letter) + 1
		if t.take("#+") {
			n++
		} else if t.take("-") {
			n--
		}
		if n < 1 || n > highestNote {
			return fmt.Errorf("the note is outside octaves 0 to %d", highestOctave)
		}
		return t.note(n)
	case 'P', 'R':
		return t.note(0)
	case 'N':
		n, err := t.number("a note's number", 0, highestNote)
		t.add(n, t.length)
		return err
	case 'O':
		t.octave, err = t.number("the octave", 0, highestOctave)
	case '>':
		t.octave = min(t.octave+1, highestOctave)
	case '<':
		t.octave = max(t.octave-1, 0)
	case 'L':
		t.length, err = t.number("a length", 1, 64)
	case 'T':
		t.tempo, err = t.number("the tempo", 32, 255)
	case 'M':
		return t.style()
	case ';':
	case 'X', '=':
		return errors.New("there are no BASIC variables here: join the strings in Go")
	default:
		return errors.New("no command starts so: use A to G, N, P, O, >, <, L, T or M")
	}
	return err
}

func (t *tuneReader) style() error {
	switch {
	case t.take("N"):
		t.eighths = 7
	case t.take("L"):
		t.eighths = 8
	case t.take("S"):
		t.eighths = 6
	case !t.take("BF"):
		return errors.New("use MN, ML, MS, MB or MF")
	}
	return nil
}

// note adds note n, with the length that follows if one does. As in GW-BASIC, a length
// of 0 is the usual one for a note, and none at all for a rest.
func (t *tuneReader) note(n int) (err error) {
	length := t.length
	if t.atDigit() {
		if length, err = t.number("a length", 0, 64); err != nil {
			return err
		}
	}
	if n == 0 && length == 0 {
		for t.take(".") {
		}
		return nil
	}
	t.add(n, cmp.Or(length, t.length))
	return nil
}

// add adds note n, or a rest for 0, with the dots that follow.
func (t *tuneReader) add(n, length int) {
	whole := 4 * time.Minute / time.Duration(t.tempo*length)
	for dot := whole / 2; t.take("."); dot /= 2 {
		whole += dot
	}
	var sounded time.Duration
	if n > 0 {
		sounded = whole * time.Duration(t.eighths) / 8
		t.notes = append(t.notes, Note{Hz: guest.NoteHz(n), Length: sounded})
	}
	if sounded < whole {
		t.notes = append(t.notes, Note{Length: whole - sounded})
	}
}
