package clock

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

func TestCountMatchesExactArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		at := time.Duration(random.Int64() >> random.IntN(63))
		want := new(big.Int).Mul(big.NewInt(int64(at)), big.NewInt(105))
		want.Div(want, big.NewInt(88_000))
		n := PIT.Count(at)
		if n != want.Int64() {
			t.Fatalf("Count(%d) = %d, want %d", at, n, want)
		}
		if first := PIT.Time(n); PIT.Count(first) != n || n > 0 && PIT.Count(first-1) != n-1 {
			t.Fatalf("Time(%d) = %d is not the first moment with that count", n, first)
		}
	}
}

func TestTimeBeyondRangeIsNever(t *testing.T) {
	if got := PIT.Time(math.MaxInt64); got != Never {
		t.Errorf("got %d, want Never", got)
	}
}

func TestNewDivisor(t *testing.T) {
	for n, want := range map[int64]Divisor{0: 65536, 2: 2, 65536: 65536, 1: 0, -5: 0, 65537: 0} {
		if got, err := NewDivisor(n); got != want || (err != nil) != (want == 0) {
			t.Errorf("NewDivisor(%d) = %d, %v; want %d", n, got, err, want)
		}
	}
}

func TestNearestDivisor(t *testing.T) {
	// 1,193,181.8 Hz over the rate. At 490 kHz that is 2.44, but divisor 3 is nearer in rate.
	for hz, want := range map[float64]Divisor{18.2: 65536, 18.2065: 65536, 30: 39773, 60: 19886, 1000: 1193, 490_000: 3, 596_591: 2} {
		if got, err := NearestDivisor(hz); got != want || err != nil {
			t.Errorf("%g Hz gives %d, %v; want %d", hz, got, err, want)
		}
	}
	for hz, want := range map[float64]string{10: "slowest is 18.2", -1: "slowest", math.NaN(): "slowest", 1e6: "fastest is 596591"} {
		if _, err := NearestDivisor(hz); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%g Hz gives error %v, want one with %q", hz, err, want)
		}
	}
}
