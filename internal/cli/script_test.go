package cli

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/retro/retro/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the expected files in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"retro": func() { os.Exit(Main(os.Args[1:])) }})
}

// TestScripts runs testdata/script/*.txtar. Beside testscript's own commands they have:
//
//	status N retro ARGS...       run, and expect exactly that exit status
//	refuses N REGEXP retro ...   expect that status, no stdout, and one line on stderr that matches
//	json PATH VALUE [TOLERANCE]  stdout is one JSON value, with VALUE at a PATH such as rows.0.fps
//	assemble PROGRAM SOURCE      build a DOS program with nasm
//
// $ROOT is the top of the repository.
func TestScripts(t *testing.T) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		UpdateScripts:       *update,
		Condition: func(name string) (bool, error) {
			if name != "long" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return testkit.Long(), nil
		},
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", here+"/../..")
			env.Setenv("HOME", env.WorkDir+"/home")
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": scriptStatus, "refuses": scriptRefuses, "json": scriptJSON,
			"assemble": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(ts.Exec("nasm", "-o", args[0], args[1]))
			},
		},
	})
}

func scriptStatus(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: status N COMMAND...")
	}
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func scriptRefuses(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 3 {
		ts.Fatalf("usage: refuses N REGEXP COMMAND...")
	}
	scriptStatus(ts, false, append([]string{args[0]}, args[2:]...))
	stderr := ts.ReadFile("stderr")
	matched, err := regexp.MatchString(args[1], strings.TrimSuffix(stderr, "\n"))
	ts.Check(err)
	if !matched || strings.Count(stderr, "\n") != 1 || ts.ReadFile("stdout") != "" {
		ts.Fatalf("want no stdout, and one line on stderr that matches %#q", args[1])
	}
}

func scriptJSON(ts *testscript.TestScript, neg bool, args []string) {
	if len(args) < 2 || len(args) > 3 {
		ts.Fatalf("usage: json PATH VALUE [TOLERANCE]")
	}
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for step := range strings.SplitSeq(args[0], ".") {
		found := false
		switch v := value.(type) {
		case map[string]any:
			value, found = v[step]
		case []any:
			if i, err := strconv.Atoi(step); err == nil && i < len(v) {
				value, found = v[i], true
			}
		}
		if !found {
			ts.Fatalf("no %q in %s", step, args[0])
		}
	}
	same := fmt.Sprint(value) == args[1] || value == nil && args[1] == "null"
	if got, ok := value.(float64); ok && args[1] != "null" {
		var want, tolerance float64
		_, err := fmt.Sscan(strings.Join(args[1:], " ")+" 0", &want, &tolerance)
		ts.Check(err)
		same = math.Abs(got-want) <= tolerance
	}
	if same == neg {
		ts.Fatalf("%s is %v", args[0], value)
	}
}
