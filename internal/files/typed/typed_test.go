package typed

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestDurations(t *testing.T) {
	const ms = time.Millisecond
	for text, want := range map[string]time.Duration{
		"0": 0, "70ms": 70 * ms, "1.5S": 1500 * ms, "1h 30m": 90 * time.Minute, "2 minutes": 2 * time.Minute, "1min": time.Minute,
		"10d": 10 * day, "0.5d": day / 2, "1d12h": 36 * time.Hour, "365 days": 365 * day, "8760h": 365 * day, "2 hrs": 2 * time.Hour,
		"1,5s": 1500 * ms, "1 500 ms": 1500 * ms, "1.001s": 1001 * ms, "1e3ms": time.Second, "3µs": 3000, "86399.999999999s": day - 1, ".5 secs": 500 * ms,
	} {
		if got, err := Duration(text); got != want || err != nil {
			t.Errorf("%q: got %v (%v), want %v", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"10": "write 10s", "-1s": "out of range", "366d": "365 days", "365d1s": "out of range", "1d5": "not a length", "200000d": "out of range",
		"9999999h": "365 days", "": "not a length", "d": "not a length", "soon": "not a length", "1h2d": "not a length",
		"1 5s": "not a length", "1,500s": "could mean 1500 or 1.500 s", "1mss": "not a length", "fh": "not a length",
	} {
		if _, err := Duration(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzDuration(f *testing.F) {
	for _, seed := range []string{"10s", "1d12h", "-1d", "1e9", "365 days"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if d, err := Duration(text); err == nil && (d < 0 || d > 365*day) {
			t.Fatalf("%q gives %v", text, d)
		}
	})
}

func TestLists(t *testing.T) {
	from := func(least float64, unit string) func(string) (float64, error) {
		return func(text string) (float64, error) {
			n, err := Real(text, unit)
			if err == nil && n < least {
				err = errors.New("too slow")
			}
			return n, err
		}
	}
	hz, mhz := from(18, "hz"), from(1, "mhz")
	divisor := func(text string) (float64, error) {
		n, err := Whole(text)
		if err == nil && (n == 1 || n > 65536) {
			err = errors.New("out of range")
		}
		return float64(n), err
	}
	for _, tt := range []struct {
		parse      func(string) (float64, error)
		text, want string
	}{
		{hz, "50,60", "[50 60]"}, {hz, "60,50", "[60 50]"}, {hz, "60,75,120,144", "[60 75 120 144]"}, {hz, "18,1000", "[18 1000]"}, {hz, "18.2,59", "[18.2 59]"},
		{hz, "18,2", "[18.2]"}, {hz, "18,2,60", "[18.2 60]"}, {hz, "59, 94", "[59 94]"}, {hz, "59hz,94hz", "[59 94]"}, {hz, " ,60, ", "[60]"},
		{hz, "59,94", `write 59.94 for one, or "59, 94" for two`}, {hz, "50, 59,94 Hz", "write 59.94 Hz for one"}, {hz, "29,97", "write 29.97"},
		{hz, "23,976", "write 23.976"}, {hz, "70,086", "write 70.086"}, {hz, "1,000", "could mean 1000 or 1.000"}, {hz, "60,10", "too slow"}, {hz, ",", "empty"},
		{mhz, "8,16,25,33,66,100,133", "[8 16 25 33 66 100 133]"}, {mhz, "66,33", "[66 33]"}, {mhz, "1,2,3,4,8", "[1 2 3 4 8]"},
		{mhz, "4,77", "write 4.77"}, {mhz, "4,77,8", "write 4.77"}, {mhz, "4,772", "write 4.772"}, {mhz, "7,16", "write 7.16"},
		{mhz, "9,54", "write 9.54"}, {mhz, "12,5", "write 12.5"}, {mhz, "33,33", "write 33.33"},
		{divisor, "65536,32768,1193", "[65536 32768 1193]"}, {divisor, "100,200", "[100 200]"}, {divisor, "19886,0", "[19886 0]"}, {divisor, "1,193", "[1193]"},
		{divisor, "19,886", `write 19886 for one, or "19, 886" for two`}, {divisor, "32,768", "write 32768"}, {divisor, "10,000", "write 10000"},
	} {
		values, err := List(tt.text, "values", tt.parse)
		if got := fmt.Sprint(values, err); !strings.Contains(got, tt.want) {
			t.Errorf("%q: got %s, want %s", tt.text, got, tt.want)
		}
	}
}
