package dos_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
)

type fullDisk struct{ drive.Host }

func (fullDisk) Save(string, []byte) error  { return errors.New("full") }
func (fullDisk) MakeDirectory(string) error { return errors.New("full") }

func TestTheHostsFailuresReachTheProgram(t *testing.T) {
	const written = "xor cx,cx; path 3C00h,'new'; mov bx,ax; io 4000h,7,0;"
	for source, want := range map[string]string{
		written + "dos 3E00h; outcome; dos 3E00h; outcome":                                           "0005 0006",
		written + "dos 6800h; outcome":                                                               "0005",
		written + "dos 4500h; dos 3E00h; outcome":                                                    "0005",
		written + "text di,'b'; path 5600h,'new'; outcome; path 4300h,'new'; outcome":                "0005 ok",
		"path 3900h,'sub'; outcome; path 3B00h,'sub'; outcome":                                       "0005 0003",
		"text si,'new'; mov di,5Ch; dos 2900h; mov dx,5Ch; dos 1600h; dos 1500h; dos 1000h; show ax": "10FF",
	} {
		p := run.DOS(program(t, source))
		p.WrapDisk = func(h drive.Host) drive.Host { return fullDisk{h} }
		if got := string(dostest.Run(t, p, run.Defaults(), "", time.Second).Status().DOS.Output); strings.TrimSpace(got) != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
