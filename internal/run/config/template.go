package config

import (
	"fmt"
	"strings"

	"github.com/retro/retro/internal/files"
)

// template returns a config file that sets nothing. Prose has two marks,
// so that taking one from any line leaves a file that loads.
func template() string {
	var text strings.Builder
	text.WriteString(`## Settings for retro. To use one, take away the # before it and save:
## a running game follows at once. Defaults are in brackets.
## "retro config show" lists the values in force.
`)
	section := ""
	for _, k := range table {
		if k.section() != section {
			section = k.section()
			fmt.Fprintf(&text, "\n# [%s]\n", section)
			if section == bindingsSection {
				text.WriteString("\n## The window's keys, such as \"alt+p\": up to three for an action, or \"none\".\n")
			}
		}
		if section == bindingsSection {
			fmt.Fprintf(&text, "# %-40s # %s\n", k.word()+" = "+k.example, k.about)
			continue
		}
		fmt.Fprintf(&text, "\n## %s%s.\n# %s = %s\n", strings.ToUpper(k.about[:1]), k.about[1:], k.word(), k.example)
	}
	fmt.Fprintf(&text, `
## A machine of your own has a section like this one, and model = "turbo-xt" chooses it.
## Its keys are %s.
##   [machines.turbo-xt]
##   base = "xt"
##   mhz = 10
`, strings.Join(partWords(), ", "))
	return text.String()
}

// Init writes a config file with every line commented out. It never replaces a file.
func Init(host files.System, path string) error {
	if host.Exists(path) {
		return fmt.Errorf("%s already exists, and is left as it is: edit it, or move it away first", path)
	}
	return files.Write(host, path, []byte(template()))
}
