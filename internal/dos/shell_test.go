package dos_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
)

// shellDisk has programs for batch files to start.
func shellDisk(t *testing.T) fstest.MapFS {
	disk := fstest.MapFS{
		"a.txt": {Data: []byte("one\x1a")}, "b.txt": {Data: []byte("two")},
		"other.bat": {Data: []byte("echo other %1")},
		"win.exe":   {Data: []byte("MZ" + strings.Repeat("\x00", 58) + "\x40\x00\x00\x00PE\x00\x00")},
	}
	for name, source := range map[string]string{
		"code.com":     "mov al,[82h]; sub al,'0'; mov ah,4Ch; int 21h",
		"sub/tail.com": "mov cl,[80h]; xor ch,ch; dump 81h,cx; dump 5Dh,1",
		"key.com":      "dos 0800h; mov dl,al; dos 0200h",
		"driver.com":   "vector 60h,h; mov dx,1000h; int 27h; h: mov ax,1234h; iret",
		"user.com":     "int 60h; show ax",
		// As a C library's system() does: it looks for COMSPEC's file, and gives it the tail.
		"system.com": "jmp go; block: dw 0,80h,0,5Ch,0,6Ch,0; go: shrink; mov [block+4],cs; path 4300h,'C:\\COMMAND.COM'; jc finish;" +
			"mov bx,block; dos 4B00h; outcome; dos 4D00h; show ax",
	} {
		disk[name] = &fstest.MapFile{Data: dostest.Assemble(t, `%include "show.inc";`+source+";exit")}
	}
	return disk
}

// batchOf makes a batch file of lines that are separated by ampersands.
func batchOf(t *testing.T, disk fstest.MapFS, text string) run.Program {
	t.Helper()
	own := fstest.MapFS{"go.bat": {Data: []byte(strings.ReplaceAll(text, "&", "\r\n"))}}
	for name, file := range disk {
		own[name] = file
	}
	file, err := dos.OpenIn(own, "go.bat")
	if err == nil {
		err = file.SetArgs([]string{"x", "y"})
	}
	if err != nil {
		t.Fatal(err)
	}
	return run.DOS(file)
}

// The expected text is what MS-DOS 5's and 6's manuals give.
func TestBatchFiles(t *testing.T) {
	disk := shellDisk(t)
	for _, tt := range []struct{ name, text, keys, want string }{
		{"arguments and variables", "set v=a b&echo %0 %1-%2-%3 %V% %none%100%%&shift&echo %1&set v=&echo [%v%]", "", "GO x-y- a b 100%|y|[]|"},
		{"echo", "echo.&echo  a&echo&rem no > made&:label&if exist made echo made&echo on&@echo quiet&echo loud", "", "| a|ECHO is off|quiet||C:\\>echo loud|loud|"},
		{"exit codes", "code 3&if errorlevel 4 echo 4&if errorlevel 3 echo 3&if not errorlevel 4 echo less&if errorlevel = 2 echo 2", "", "3|less|2|"},
		{"comparisons", `if %1==x echo a&if "%3" == "" echo b&if not %1==X echo c&if %3==x echo d&if x==x if y==y echo e`, "", "a|b|c|Syntax error|e|"},
		{"existence", `if exist *.txt echo a&if exist sub echo b&if exist sub\nul echo c&if not exist no\nul echo d`, "", "a|c|d|"},
		{"goto", "goto Longer_label&echo no&:LONGER_Lxx more&echo yes&goto none&echo no", "", "yes|Label not found|"},
		{"call returns, and a bare name does not", "call other 1&echo back&other 2&echo no", "", "other 1|back|other 2|"},
		{"for", "for %%f in (*.txt z) do call other %%f&for %%i in (1 2) do goto l%%i&:l2&echo no&:l1", "", "other A.TXT|other B.TXT|other z|"},
		{"directories and drives", `cd sub&cd&cd..&md new&cd\new&a:&cd&c:&cd \&rd new&cd new&q:`, "", `C:\SUB|A:\NEW|Invalid directory|Invalid drive specification|`},
		{"the path, and a program's tail", `path c:\sub&path&tail q  /b&lh /l:1 tail/x&sub\tail.com`, "", `PATH=C:\SUB| q  /bQ/x  `},
		{"copy", `copy *.txt sub&type sub\b.txt&copy a.txt+b.txt c >nul&type c&copy /b *.txt d>nul&type d&copy b.txt b.txt`, "",
			"        2 file(s) copied|twoonetwooneFile cannot be copied onto itself|        0 file(s) copied|"},
		{"ren and del", "ren *.txt *.old&type b.old&del *.old&type b.old&del none", "", "twoFile not found - b.old|File not found|"},
		{"redirection", `echo a>f&echo b>>f&sub\tail c >>f&type f&echo no>nul&key<b.txt&echo k|key&type b.txt|more&echo no>no\f&if exist \pipe*.* echo left`, "",
			"a|b| c CtktwoFile creation error|"},
		{"more", "more<b.txt&more < none", "", "twoFile not found|"},
		{"a test comes before its redirection", "if not exist f echo a>f&if a==b echo b>f&type f&rem>f&type f&if exist f echo c", "", "a|c|"},
		{"a driver stays", "lh driver&user", "", "1234 "},
		{"pause and choice", "pause>nul&choice /c:abc Which&if errorlevel 2 if not errorlevel 3 echo second", "100ms:left,200ms:z,900ms:b", "Which[A,B,C]?\aB|second|"},
		{"a choice that times out", "choice /n /t:n,1&if errorlevel 2 echo no", "", "N|no|"},
		{"COMMAND /C", "set v=1&system /c other&system /c code 7&command /c set v=2&echo %v%&system", "", `|C:\>echo other |other |ok 0000 ok 0000 1|ok 0000 `},
		{"a batch file that adds to itself", "echo echo added>>go.bat&", "", "added|"},
		{"Ctrl+C", ":l&goto l", "50ms:+ctrl,60ms:c", "^C|"},
		{"exit, and the end-of-file mark", "command /c exit&echo a\x1a&echo no", "", "a|"},
		{"a mount stays on the disk", `mount d ../../sub&d:&cd&\tail 1&cd ..&mount e /etc&e:&mount c /etc&type c:\b.txt`, "", `D:\| 11Invalid directory|Invalid drive specification|two`},
	} {
		m := dostest.Run(t, batchOf(t, disk, "@echo off&"+tt.text), run.Defaults(), tt.keys, 2*time.Second)
		if got := strings.ReplaceAll(printed(t, m), "\r\n", "|"); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}

	for text, want := range map[string]string{
		"code 3":                         "3 <nil>",
		"code 3&if errorlevel 1 rem":     "0 <nil>",
		"code 3&exit 5&code 1":           "5 <nil>",
		"none&code 0&none":               "0 <nil>",
		"game&echo bye":                  "0 the batch file starts game, which is not there",
		"code 0&win&echo bye":            `0 C:\WIN.EXE: it is a Windows (PE) executable`,
		"call go":                        "0 <nil>",
		"@command /c go&@echo unwinding": "0 <nil>",
	} {
		m := dostest.Run(t, batchOf(t, disk, text), run.Defaults(), "", 2*time.Second)
		if got := fmt.Sprint(m.Status().DOS.ExitCode, " ", m.Err()); !strings.HasPrefix(got, want) || m.Err() == nil && !m.Status().DOS.Exited {
			t.Errorf("%s: ended with %s, want %s", text, got, want)
		}
	}
}

func TestABatchFileLetsTimePassAndCanBeCopied(t *testing.T) {
	program := batchOf(t, shellDisk(t), "@echo off&:l&set n=%n%.&for %%i in (1 2 3) do call other %%i >>log&if %n%==... set n=&code 1&goto l")
	m, err := run.New(run.Defaults(), program)
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	m.RunUntil(7 * time.Millisecond)
	snapshot := m.Snapshot(nil)
	m.RunUntil(200 * time.Millisecond)
	twin := snapshot.Restore()
	defer twin.Close()
	twin.RunUntil(200 * time.Millisecond)
	if got, want := string(twin.Status().DOS.Output), string(m.Status().DOS.Output); got != want || twin.Hash() != m.Hash() || strings.Count(got, "other 3") < 3 {
		t.Errorf("the copy printed %q, and the original %q", got, want)
	}
	if ticks := m.Status().BIOSTicks; ticks != 3 { // 200 ms at 18.2 Hz
		t.Errorf("%d ticks passed", ticks)
	}
}

func TestTheLastCLSLeavesTheGamesWords(t *testing.T) {
	disk := shellDisk(t)
	disk["wipe.bat"] = &fstest.MapFile{Data: []byte("cls")}
	for ending, want := range map[string]bool{
		"cls": true, "cls&exit&echo no": true, "CLS&&:end&cd ..&set a=": true, "call wipe": true,
		"cls&code 0": false, "call wipe&code 0": false, "cls&if a==b exit&code 0": false, "command /c cls&code 0": false,
	} {
		m := dostest.Run(t, batchOf(t, disk, "@echo off&sub\\tail/&"+ending), run.Defaults(), "", time.Second)
		if got := m.Board().Peek(0xB8000) == '/'; got != want {
			t.Errorf("%s: what the program printed is on the screen: %v, want %v", ending, got, want)
		}
	}
}

func TestProgramsLieAlikeOnEveryMachine(t *testing.T) {
	disk := fstest.MapFS{"where.com": {Data: dostest.Assemble(t, `%include "show.inc";mov ax,cs;show ax;exit`)}}
	on := func(model string) string {
		return printed(t, dostest.Run(t, batchOf(t, disk, "@where&@command /c where"), dostest.On(t, model), "", time.Second))
	}
	if plain, withBlaster := on("xt"), on("486"); plain != withBlaster || len(plain) != len("0000 0000 ") {
		t.Errorf("the segments are %q on the XT, and %q on the 486", plain, withBlaster)
	}
}

func TestRandomBatchFiles(t *testing.T) {
	disk, random := shellDisk(t), rand.New(rand.NewPCG(3, 4))
	words := strings.Fields(`if not exist errorlevel == for %%a in ( ) do call go goto :a a shift set = path cd md rd .. \ c: d: copy + *.* ? del ren type
		echo @ " % %1 %a% > >> < | nul con / /c /c: /t:a,0 choice lh command mount sub code a.txt cls & & & & & &`)
	for range 150 {
		var text strings.Builder
		for range 80 {
			text.WriteString(words[random.IntN(len(words))] + []string{" ", " ", ""}[random.IntN(3)])
		}
		m := dostest.Run(t, batchOf(t, disk, text.String()), run.Defaults(), "", 50*time.Millisecond)
		if m.Err() != nil && strings.Contains(m.Err().Error(), "panicked") {
			t.Fatalf("%q: %v", text.String(), m.Err())
		}
	}
}
