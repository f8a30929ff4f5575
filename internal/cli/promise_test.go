package cli

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/types"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/tools/go/packages"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/gui/play"
	"github.com/retro/retro/internal/run"
)

var promise = flag.Bool("promise", false, "add what is new to api.txt")

const (
	apiFile = "../../api.txt"
	module  = "github.com/retro/retro/"
)

// TestPromisesAreKept compares all that a program can depend on with api.txt. Take a line from that
// only if the manual never showed it, or the changelog has its upgrade step.
func TestPromisesAreKept(t *testing.T) {
	text, err := os.ReadFile(apiFile)
	if err != nil {
		t.Fatal(err)
	}
	promised := slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool { return line == "" })
	present := slices.Concat(exportedNames(t), commandLine(rootCommand()), jsonFields(t), desktopPromises())
	for _, line := range promised {
		if !slices.Contains(present, line) {
			t.Errorf("this was promised, and is gone or changed: %s", line)
		}
	}
	fresh := slices.DeleteFunc(present, func(line string) bool { return slices.Contains(promised, line) })
	if *promise {
		all := slices.Compact(slices.Sorted(slices.Values(append(promised, fresh...))))
		if err := os.WriteFile(apiFile, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if len(fresh) > 0 {
		t.Errorf("these would be new promises; if they are worth it, run this test with -promise:\n%s", strings.Join(fresh, "\n"))
	}
}

func exportedNames(t *testing.T) (lines []string) {
	var public []string
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName}, module+"...")
	for _, p := range all {
		if p.Name != "main" && !strings.Contains(p.PkgPath+"/", "/internal/") {
			public = append(public, p.PkgPath)
		}
	}
	if err == nil {
		// From source, because the compiler's own record gives names to some unnamed results.
		all, err = packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes | packages.NeedSyntax}, public...)
	}
	if err != nil || packages.PrintErrors(all) > 0 {
		t.Fatal("cannot load the packages: ", err)
	}
	for _, p := range all {
		for _, name := range p.Types.Scope().Names() {
			for _, line := range describeObject(p.Types.Scope().Lookup(name)) {
				lines = append(lines, "go "+strings.TrimPrefix(p.PkgPath, module)+": "+line)
			}
		}
	}
	return lines
}

func describeObject(object types.Object) (lines []string) {
	short := func(p *types.Package) string {
		if p == object.Pkg() {
			return ""
		}
		return p.Name()
	}
	if !object.Exported() {
		return nil
	}
	if c, ok := object.(*types.Const); ok {
		return []string{types.ObjectString(c, short) + " = " + c.Val().ExactString()}
	}
	named, ok := object.Type().(*types.Named)
	if _, isType := object.(*types.TypeName); !ok || !isType {
		return []string{types.ObjectString(object, short)}
	}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		lines = append(lines, "type "+object.Name()+" struct")
		for f := range fields.Fields() {
			if f.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", object.Name(), f.Name(), types.TypeString(f.Type(), short)))
			}
		}
	} else {
		lines = append(lines, types.ObjectString(object, short)) // an interface is one line, since it may not grow either
	}
	for m := range named.Methods() {
		if m.Exported() {
			lines = append(lines, types.ObjectString(m, short))
		}
	}
	return lines
}

func commandLine(cmd *cobra.Command) []string {
	lines := []string{"command " + cmd.CommandPath()}
	cmd.Flags().VisitAll(func(f *pflag.Flag) { lines = append(lines, "flag "+cmd.CommandPath()+" --"+f.Name) })
	for _, sub := range cmd.Commands() {
		lines = append(lines, commandLine(sub)...)
	}
	return lines
}

// desktopPromises lists the flags of desktop.Run, and the timing log.
func desktopPromises() []string {
	own := command.OwnCommand(run.Program{Defaults: run.Defaults()})
	own.Use = "desktop.Run"
	log, _ := json.Marshal(play.TimingLog{})
	return slices.Concat(commandLine(own)[1:], []string{"env " + play.TimingLogVariable}, fieldsOf("json "+play.TimingLogVariable+" ", log))
}

// jsonFields runs each command that prints JSON. The config's keys and the names that flags take come from two of them.
func jsonFields(t *testing.T) (lines []string) {
	for _, args := range []string{
		"run letter --headless --for 1s", "run biostick --headless --for 1s", "compare --pacing tick --machine xt --for 2s",
		"inspect timer30", "profile timer30 --for 1s", "check timer30 --machine 286 --for 1s", "rate 60hz", "accuracy xt", "list", "config show", "saves",
	} {
		cmd := exec.Command("retro", append(strings.Fields(args), "--json")...)
		cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "XDG_CONFIG_HOME="+t.TempDir())
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("retro %s: %v", args, err)
		}
		lines = append(lines, fieldsOf("json "+strings.Fields(args)[0]+" ", out)...)
	}
	return lines
}

func fieldsOf(path string, value json.RawMessage) (lines []string) {
	var (
		object map[string]json.RawMessage
		array  []json.RawMessage
	)
	if json.Unmarshal(value, &object) == nil {
		for name, field := range object {
			lines = append(append(lines, path+"."+name), fieldsOf(path+"."+name, field)...)
		}
	} else if json.Unmarshal(value, &array) == nil {
		for _, item := range array {
			lines = append(lines, fieldsOf(path+"[]", item)...)
		}
	} else if strings.HasSuffix(path, "[].key") || strings.HasPrefix(path, "json list") && strings.HasSuffix(path, "[].name") {
		lines = append(lines, path+" = "+string(value))
	}
	return lines
}
