//go:build cgo && linux

package play_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/nasm"
	"github.com/retro/retro/internal/testkit/xvfb"
)

// racer is a CGA game whose delay loop gives the XT 13 frames a second. After 200 frames its one life is lost, and it exits with code 9.
const racer = "mov ax,4\nint 10h\nmov ax,0B800h\nmov es,ax\nmov bp,200\nl: inc word [es:0]\nmov cx,20000\nloop $\nmov ah,1\nint 16h\ndec bp\njnz l\nmov ax,4C09h\nint 21h\n"

const afterAKey = "mov ah,0\nint 16h\n"

// A home is a desk with a config folder, and a game.
type home struct{ desk }

func newHome(t *testing.T, source string) home {
	h := home{newDesk(t)}
	h.write("race.com", string(nasm.COM(t, "org 100h\n"+source)))
	return h
}

func (h home) command(line string) *exec.Cmd {
	cmd := h.desk.command(line)
	cmd.Env = append(cmd.Env, "XDG_CONFIG_HOME="+h.dir)
	return cmd
}

func (h home) play(flags string) *xvfb.App {
	return h.screen.Run(h.command("run race.com --json " + flags))
}

func (h home) ask(line string) string {
	out, err := h.command(line).Output()
	h.check(err)
	return string(out)
}

func (h home) awaitNotice(app *xvfb.App, text string) {
	xvfb.Await(h, text, func() bool { return strings.Contains(app.Stderr(), text) })
}

func TestALostLifeIsGivenBackWhileRecording(t *testing.T) {
	h := newHome(t, afterAKey+racer)
	app := h.play("--record race.rec")
	app.AwaitTitle("- 486")
	app.Keys("a")
	h.awaitNotice(app, "too fast, so it is now on the XT. Ctrl+Backspace goes back to the 486")
	app.Close()
	if s := h.summary(app); s.Machine != "xt" || s.ExitCode != nil {
		t.Errorf("it ended on the %s, with the exit code %v", s.Machine, s.ExitCode)
	}
	if replay := h.parse([]byte(h.ask("replay race.rec --headless --json")), nil); replay.Machine != "xt" {
		t.Errorf("the replay ends on the %s", replay.Machine)
	}
	if headless := h.parse([]byte(h.ask("run race.com --headless --for 10ms --json")), nil); headless.Machine != "486" {
		t.Errorf("a headless run is on the %s", headless.Machine)
	}

	if !testkit.Long() {
		return
	}
	// Flags replace only their own part of what is remembered.
	for flags, want := range map[string]string{"--fps 30": "the XT with a CGA, as", "--video cga --mhz 8": "the XT, as"} {
		app = h.play(flags)
		h.awaitNotice(app, "Running on "+want+" remembered")
		app.AwaitTitle("- xt")
		app.Close()
		if s := h.summary(app); s.Video != "cga" || s.Sound != "sb" {
			t.Errorf("with %s the cards are %s and %s", flags, s.Video, s.Sound)
		}
	}
	app = h.play("--machine 386")
	app.AwaitTitle("- 386")
	app.Close()
	h.summary(app)
}

func TestAnUndoIsRemembered(t *testing.T) {
	testkit.OnlyLong(t)
	h := newHome(t, racer)
	app := h.play("")
	h.awaitNotice(app, "now on the XT with a CGA") // by a restart, since nothing has been pressed
	app.AwaitTitle("- xt")
	app.Keys("ctrl+BackSpace")
	app.AwaitTitle("- 486")
	app.Close()
	h.summary(app)

	app = h.play("")
	h.awaitNotice(app, "Running on the 486, as remembered")
	app.AwaitTitle("486 - ended")
	app.Keys("ctrl+shift+Return")
	xvfb.Await(t, "the choice to be forgotten", func() bool { return !strings.Contains(h.ask("config show race.com"), "remembered") })
	app.Close()
	h.summary(app)
}

func TestAGameThatRacesToItsExitIsBroughtBack(t *testing.T) {
	testkit.OnlyLong(t)
	h := newHome(t, afterAKey+strings.Replace(racer, "4C09h", "4C00h", 1))
	app := h.play("")
	app.AwaitTitle("- 486")
	app.Keys("a")
	h.awaitNotice(app, "too fast, so it is now on the XT")
	app.Close()
	if s := h.summary(app); s.ExitCode != nil {
		t.Errorf("it has exited with code %d", *s.ExitCode)
	}
}

// picky counts its laps in a tick, and gives up if they pass 65,535, as on the 486.
const picky = "mov ax,0B800h\nmov es,ax\nxor si,si\nmov ds,si\nhlt\nmov bx,[46Ch]\nc: mov cx,2\nloop $\ninc si\njz fail\ncmp bx,[46Ch]\nje c\n" +
	"l: inc word [es:0]\nhlt\njmp l\nfail: mov ax,4CFFh\nint 21h\n"

func TestAGameThatFailsOnThe486StartsOnAnother(t *testing.T) {
	testkit.OnlyLong(t)
	h := newHome(t, picky)
	for _, notice := range []string{"It stops with an error on the 486, so it is now on the 386", "Running on the 386, as remembered"} {
		app := h.play("")
		h.awaitNotice(app, notice)
		app.AwaitTitle("- 386")
		app.Close()
		if s := h.summary(app); s.Machine != "386" || s.ExitCode != nil {
			t.Errorf("it ended on the %s, with the exit code %v", s.Machine, s.ExitCode)
		}
	}
}

// scenes has a menu that races until P is pressed, and then play on the tick, with three ticks of work for an XT.
const scenes = "mov ax,4\nint 10h\nmov ax,0B800h\nmov es,ax\n" +
	"menu: inc word [es:0]\nmov cx,20000\nloop $\nmov ah,1\nint 16h\njz menu\nmov ah,0\nint 16h\ncmp al,'p'\njne menu\n" +
	"play: inc word [es:0]\nhlt\nmov cx,40000\nloop $\nmov ah,1\nint 16h\njmp play\n"

func TestPlayThatKeepsTimeGetsItsMachineBack(t *testing.T) {
	testkit.OnlyLong(t)
	h := newHome(t, scenes)
	app := h.play("")
	h.awaitNotice(app, "now on the XT with a CGA")
	app.AwaitTitle("- xt")
	// And in a later run.
	app.Close()
	h.summary(app)
	app = h.play("")
	h.awaitNotice(app, "as remembered")
	app.AwaitTitle("- xt")
	app.Keys("p")
	h.awaitNotice(app, "keeps its own time, so it is back on the 486")
	app.AwaitTitle("- 486")
	app.Close()
	h.summary(app)
	if shown := h.ask("config show race.com"); strings.Contains(shown, "remembered") {
		t.Errorf("the XT is not forgotten:\n%s", shown)
	}
}

func TestTheConfigsDivisorIsNamed(t *testing.T) {
	testkit.OnlyLong(t)
	h := newHome(t, "mov ax,0B800h\nmov es,ax\nl: inc word [es:0]\nhlt\nmov ah,1\nint 16h\njmp l")
	h.write("retro.toml", "[timer]\ndivisor = 19886\n")
	app := h.play("")
	h.awaitNotice(app, "retro.toml:2 sets the divisor")
	app.Keys("ctrl+Return")
	app.AwaitTitle("(divisor 65536) - 486")
	app.Close()
	h.summary(app)
}
