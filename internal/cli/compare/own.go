package compare

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
	public "github.com/retro/retro/runtime/pacing"
)

// Own is the command line of a user's program that compares its own methods, its own
// game if that is not nil, or both. It leaves its error for the caller to print.
func Own(game *run.Program, methods []public.Method) error {
	c := newComparison(new(command.Job), nil)
	c.plan.Program = game
	for _, m := range methods {
		own, err := c.adopt(m)
		if err != nil {
			return err
		}
		c.plan.Own = append(c.plan.Own, own)
	}
	cmd := c.newCommand()
	cmd.Use, cmd.Example = filepath.Base(os.Args[0])+" [EXPERIMENT] [flags]", ""
	cmd.CompletionOptions.DisableDefaultCmd = true
	return command.Run(cmd, command.OwnArgs())
}

var methodName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,23}$`)

// adopt checks a user's method, and finds its source.
func (c *comparison) adopt(m public.Method) (*pacing.Method, error) {
	_, unused := c.parseMethod(m.Name)
	clock, err := config.ParseClock(m.Clock)
	switch {
	case !methodName.MatchString(m.Name):
		return nil, fmt.Errorf(`a method is named %.40q: give it a Name of up to 24 small letters, digits and dashes, such as "my-loop"`, m.Name)
	case unused == nil:
		return nil, fmt.Errorf(`there is already a method named %s: give yours another Name, such as "my-%[1]s"`, m.Name)
	case m.Loop == nil:
		return nil, fmt.Errorf("the method %s has no Loop: give it one", m.Name)
	case err != nil:
		return nil, fmt.Errorf("the method %s: %w", m.Name, err)
	}
	m.Clock, m.About = string(clock), cmp.Or(m.About, "is your own method")
	own := &pacing.Method{Method: m}
	own.Source = funcSource(own.Func().FileLine(own.Func().Entry()))
	return own, nil
}

// parseMethod reads the name of one of the user's methods, or of ours.
func (c *comparison) parseMethod(text string) (pacing.MethodName, error) {
	names := pacing.MethodNames()
	for _, own := range c.plan.Unlisted() {
		names = append(names, own.Name)
	}
	name, err := config.ParseName("pacing method", text, names)
	return pacing.MethodName(name), err
}

// funcSource returns the function that starts on a line of a Go file, with its comment, or "" if that cannot be read.
func funcSource(path string, line int) string {
	text, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, text, parser.ParseComments)
	if err != nil {
		return ""
	}
	for node := range ast.Preorder(file) {
		start := node.Pos()
		switch f := node.(type) {
		case *ast.FuncDecl:
			if f.Doc != nil {
				start = f.Doc.Pos()
			}
		case *ast.FuncLit:
		default:
			continue
		}
		if files.Position(node.Pos()).Line == line {
			from, to := files.Position(start).Offset, files.Position(node.End()).Offset
			lastLine := text[bytes.LastIndexByte(text[:to], '\n')+1 : to]
			indent := lastLine[:len(lastLine)-len(bytes.TrimLeft(lastLine, "\t"))]
			code := bytes.ReplaceAll(text[from:to], []byte("\r"), nil)
			return string(bytes.ReplaceAll(code, append([]byte("\n"), indent...), []byte("\n")))
		}
	}
	return ""
}
