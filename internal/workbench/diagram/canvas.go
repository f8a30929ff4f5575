package diagram

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/retro/retro/pit8253"
)

// The page is white whatever is behind it, so that it reads in a dark viewer too.
const style = `text{font-family:Helvetica,Arial,'Liberation Sans',sans-serif;font-size:12px;fill:#1f2430}
.title{font-size:17px;font-weight:bold}
.lane{font-weight:bold;text-anchor:end}
.note{fill:#667085}
.pulse{font-size:10px;fill:#667085;text-anchor:middle}
.value{text-anchor:middle}
.code{font-family:Menlo,Consolas,'DejaVu Sans Mono',monospace}
.byte{font-size:11px;text-anchor:middle}
.number{font-size:10px;font-weight:bold;fill:#fff;text-anchor:middle}
.wrong{fill:#c4231b}
path{fill:none;stroke-linejoin:round}
.grid{stroke:#e4e7ec}
.clk{stroke:#667085;stroke-width:1.3}
.gate{stroke:#1f2430;stroke-width:1.6}
.out{stroke:#0b57d0;stroke-width:2.2}
.under{fill-opacity:.08}
.under-gate{fill:#1f2430}
.under-out{fill:#0b57d0}
.busy{fill:#c5d7f4;stroke:#0b57d0}
.drop{stroke-dasharray:2 3}
.count{fill:#f4f6f9;stroke:#98a2b3}
.fold{fill:#fff;stroke:#98a2b3}`

// A canvas collects SVG elements.
type canvas struct{ bytes.Buffer }

func (c *canvas) element(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

func (c *canvas) path(class, commands string) {
	c.element(`<path class="%s" d="%s"/>`, class, commands)
}

func (c *canvas) text(class string, x, y int, words string) {
	c.element(`<text class="%s" x="%d" y="%d">%s</text>`, class, x, y, escape(words))
}

// paragraph wraps words at a number of characters, and returns the y of the next line.
func (c *canvas) paragraph(class string, x, y, leading, characters int, words string) int {
	for _, line := range wrap(words, characters) {
		c.text(class, x, y, line)
		y += leading
	}
	return y
}

func escape(words string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(words)) // a Builder cannot fail
	return escaped.String()
}

func wrap(words string, width int) []string {
	var lines []string
	for utf8.RuneCountInString(words) > width {
		line := string([]rune(words)[:width])
		if space := strings.LastIndexByte(line, ' '); space > 0 {
			line = line[:space]
		}
		lines, words = append(lines, line), strings.TrimPrefix(words[len(line):], " ")
	}
	return append(lines, words)
}

// grouped writes a number with commas between its thousands.
func grouped(n pit8253.Clocks) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
