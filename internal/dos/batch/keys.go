package batch

import (
	"strconv"
	"strings"
	"time"
)

// A question is a PAUSE or a CHOICE that waits for its key.
type question struct {
	open      bool
	keys      string // that answer it; "" for any
	exactCase bool
	fallback  byte // the answer after patience has run out
	patience  time.Duration
}

func (q question) request() Request {
	if q.keys == "" {
		return Request{Kind: ReadNewKey}
	}
	return Request{Kind: ReadKey, Patience: q.patience}
}

func (s step) pause() Request {
	s.Print("Press any key to continue . . .")
	s.asking = question{open: true}
	return s.asking.request()
}

// choice is MS-DOS 6's CHOICE.COM, for a disk that has none.
func (s step) choice(tail string) Request {
	q, text, listed := question{open: true, keys: "YN"}, "", true
	for {
		plain, rest, found := cutUnquoted(tail, '/')
		text += strings.TrimLeft(plain, blanks)
		if !found || rest == "" {
			break
		}
		var option string
		option, tail = cutAny(rest[1:], blanks+"/")
		option = strings.TrimPrefix(option, ":")
		switch upper(rest[:1]) {
		case "C":
			q.keys = option
		case "N":
			listed = false
		case "S":
			q.exactCase = true
		case "T":
			if key, seconds, ok := strings.Cut(option, ","); ok && key != "" {
				n, _ := strconv.ParseUint(seconds, 10, 8)
				q.fallback, q.patience = key[0], max(time.Duration(n)*time.Second, time.Nanosecond)
			}
		default:
			text, tail = text+"/", rest
		}
	}
	if !q.exactCase {
		q.keys = upper(q.keys)
	}
	if q.keys == "" {
		s.say(syntaxError)
		s.Ended(255)
		return Request{}
	}
	s.Print(strings.ReplaceAll(text, `"`, ""))
	if listed {
		var list []byte
		for _, key := range []byte(q.keys) {
			list = append(list, ',', key)
		}
		s.Print("[" + string(list[1:]) + "]?")
	}
	s.asking = q
	return q.request()
}

// Key gives the shell the character that it has asked for.
func (s *Shell) Key(system System, c byte) {
	key := string([]byte{c})
	if !s.asking.exactCase {
		key = upper(key)
	}
	switch place := strings.Index(s.asking.keys, key); {
	case s.asking.keys == "":
		key = ""
	case place < 0:
		s.asking.patience = 0 // someone is there
		system.Print("\a")
		return
	default:
		s.level, s.tested = byte(place+1), true
	}
	s.asking = question{}
	system.Print(key + "\r\n")
}

// NoKey tells the shell that its patience has run out.
func (s *Shell) NoKey(system System) { s.Key(system, s.asking.fallback) }
