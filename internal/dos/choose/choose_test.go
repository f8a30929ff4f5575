package choose

import (
	"strings"
	"testing"
	"testing/fstest"
)

// surveyOf takes files as NAME or NAME=TEXT, in which an ampersand ends a line.
func surveyOf(t *testing.T, files ...string) *Survey {
	t.Helper()
	tree := fstest.MapFS{}
	for _, file := range files {
		name, text, _ := strings.Cut(file, "=")
		tree[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, "&", "\r\n") + "\r\n")}
	}
	s, err := Look(tree)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestLikeliest(t *testing.T) {
	windows := "MZ" + strings.Repeat("\x00", 58) + "\x40\x00\x00\x00PE\x00\x00"
	for _, tt := range []struct {
		name  string
		files []string
		want  string
	}{
		{"chores lose", []string{"SETUP.EXE", "INSTALL.BAT=zap", "CATALOG.EXE", "ZAPHELP.EXE", "ORDER.EXE", "ZAP.EXE", "README.BAT=type x"}, "ZAP.EXE"},
		{"unless they are alone", []string{"INSTALL.EXE"}, "INSTALL.EXE"},
		{"a batch file wins over its program", []string{"Z.BAT=@cd game&if exist x lh zap.exe /x", "GAME/ZAP.EXE"}, "Z.BAT"},
		{"and over one that it calls", []string{"A.BAT=call b", "B.BAT=zap", "ZAP.EXE"}, "A.BAT"},
		{"by the PATH too", []string{`A.BAT=set path=c:\bin&zap`, "BIN/ZAP.EXE", "BIN/B.EXE"}, "A.BAT"},
		{"but not if it starts nothing here", []string{"GO.BAT=rem zap&echo zap&other", "ZAP.EXE"}, "ZAP.EXE"},
		{"or only a chore", []string{"GO.BAT=setup", "SETUP.EXE", "ZAP.EXE"}, "ZAP.EXE"},
		{"or is for hardware that we lack", []string{"ZAPGUS.BAT=zap", "MODEM.BAT=zap", "ZAP.EXE"}, "ZAP.EXE"},
		{"two that call each other", []string{"A.BAT=zap&b", "B.BAT=a", "ZAP.EXE"}, "A.BAT B.BAT"},
		{"the bundle's name", []string{"MOONS.EXE", "OTHER.EXE"}, "MOONS.EXE"},
		{"a folder's name", []string{"zap/ZAP.EXE", "zap/OTHER.EXE"}, "zap/ZAP.EXE"},
		{"a name that says so", []string{"START.EXE", "OTHER.EXE"}, "START.EXE"},
		{"a chooser of cards", []string{"GP.EXE", "GPEGA.EXE", "GPCGA.EXE"}, "GP.EXE"},
		{"the best card", []string{"XCGA.EXE", "XEGA.EXE", "XTDY.EXE"}, "XEGA.EXE"},
		{"a loader", []string{"A.COM=B.EXE\x00", "B.EXE"}, "A.COM"},
		{"size", []string{"A.EXE=" + strings.Repeat("x", 40<<10), "B.COM"}, "A.EXE"},
		{"DOS before Windows", []string{"MOONS.EXE=" + windows, "B.EXE"}, "B.EXE"},
		{"depth", []string{"A.EXE", "tools/B.EXE"}, "A.EXE"},
		{"a toss-up", []string{"KEEN.EXE", "KEEN2.EXE", "SETUP.EXE"}, "KEEN.EXE KEEN2.EXE"},
		{"a collection", []string{"a/PLAY.COM", "b/B.EXE", "c/d/D.EXE"}, "a/PLAY.COM b/B.EXE c/d/D.EXE"},
		{"DOSBox Pure's batch file", []string{"DOSBOX.BAT=b", "A.EXE", "B.EXE", "MAKE.BAT=a"}, "DOSBOX.BAT"},
		{"js-dos", []string{".jsdos/dosbox.conf=[autoexec]&mount c .&c:&B", "A.EXE", "B.EXE"}, ".jsdos/dosbox.conf"},
		{"a mounted folder", []string{`DOSBOX.CONF=[AutoExec]&mount d "C:\My Games\b"&d:&\B`, "A.EXE", "b/B.EXE"}, "DOSBOX.CONF"},
		{"one in DOSBox's own folder", []string{`g/DOSBOX/dosbox.conf=[autoexec]&mount c ".."&c:&B`, "g/DOSBOX/DOSBox.exe", "g/A.EXE", "g/B.EXE"}, "g/DOSBOX/dosbox.conf"},
		{"a game far down", []string{"a/b/c/d/e/f/A.EXE"}, "a/b/c/d/e/f/A.EXE"},
		{"a dosbox.conf that starts nothing", []string{"dosbox.conf=[autoexec]&# A&[x]&A", "A.EXE"}, "A.EXE"},
		{"or that is one game's of several", []string{"a/dosbox.conf=[autoexec]&A", "a/A.EXE", "b/B.EXE"}, "a/A.EXE b/B.EXE"},
	} {
		if got := strings.Join(surveyOf(t, tt.files...).Likeliest("Moons (1991).zip"), " "); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestTheGamesOwnProgram(t *testing.T) {
	s := surveyOf(t, "A.BAT=mouse&cd game&intro&zap", "MOUSE.COM=a long driver", "game/INTRO.EXE", "game/ZAP.EXE=longer", "B.BAT=boot -l a disk.img", "DISK.IMG", "C.BAT")
	for program, want := range map[string]string{"A.BAT": "game/ZAP.EXE", "B.BAT": "DISK.IMG", "C.BAT": "C.BAT", "MOUSE.COM": "MOUSE.COM"} {
		if got := s.Main(program); got != want {
			t.Errorf("%s: got %s, want %s", program, got, want)
		}
	}
}

func TestCycles(t *testing.T) {
	for conf, want := range map[string]int{
		"[cpu]&cycles=fixed 1000": 1000, "[cpu]&cycles = 300&cycleup=10": 300, "[cpu]&cpu_cycles = 3000": 3000,
		"[cpu]&cycles=auto": 0, "[cpu]&cycles=max 50%": 0, "[cpu]&# cycles=500": 0,
		"[cpu]&cycles=max&[autoexec]&cycles=350&A": 350, `[autoexec]&config -set "cpu cycles=fixed 700"&A`: 700, "[cpu]&cycles=9&[autoexec]&cycles max&A": 0,
	} {
		if s := surveyOf(t, "dosbox.conf="+conf, "A.EXE"); s.Cycles(s.Programs[0]) != want {
			t.Errorf("%s: got %d, want %d", conf, s.Cycles(s.Programs[0]), want)
		}
	}
}
