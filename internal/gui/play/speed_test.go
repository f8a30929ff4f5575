//go:build cgo && linux

package play_test

import (
	"strings"
	"testing"

	"github.com/retro/retro/internal/testkit/nasm"
	"github.com/retro/retro/internal/testkit/xvfb"
)

// racer is a CGA game with a short delay loop, which gives the XT 130 frames a second.
const racer = "org 100h\nmov ax,4\nint 10h\nmov ax,0B800h\nmov es,ax\nl: inc word [es:0]\nmov cx,2000\nloop $\nmov ah,1\nint 16h\njmp l\n"

func TestOfferRestartsAndIsRemembered(t *testing.T) {
	d := newDesk(t)
	d.write("race.com", string(nasm.COM(t, racer)))
	open := func() *xvfb.App {
		cmd := d.command("run race.com --json")
		cmd.Env = append(cmd.Env, "XDG_CONFIG_HOME="+d.dir)
		return d.screen.Run(cmd)
	}
	app := open()
	xvfb.Await(t, "the offer", func() bool { return strings.Contains(app.Stderr(), "times too fast") })
	app.Keys("ctrl+shift+Return")
	app.AwaitTitle("- xt")
	app.Keys("ctrl+minus")
	app.AwaitTitle("xt, 70 fps")
	if app.Close(); d.summary(app).Machine != "xt" {
		t.Error("the summary is not of the restarted run")
	}

	ask := func(line string) string {
		cmd := d.command(line)
		cmd.Env = append(cmd.Env, "XDG_CONFIG_HOME="+d.dir)
		out, err := cmd.Output()
		d.check(err)
		return string(out)
	}
	if shown := ask("config show race.com"); !strings.Contains(shown, "--machine xt --mhz 4.77 --video cga") {
		t.Errorf("config show gives:\n%s", shown)
	}
	if headless := d.parse([]byte(ask("run race.com --headless --for 10ms --json")), nil); headless.Machine != "486" {
		t.Errorf("a headless run is on the %s", headless.Machine)
	}

	app = open()
	app.AwaitTitle("- xt")
	// The bar has "Restart at the speed offered" with no offer too, and must live through it.
	app.Keys("Menu", "Right", "Right", "Down", "Down", "Down", "Return")
	app.Keys("ctrl+shift+Return")
	xvfb.Await(t, "the choice to be forgotten", func() bool { return !strings.Contains(ask("config show race.com"), "remembered") })
	app.Close()
	d.summary(app)
}
