// Package svg draws every picture that retro writes as SVG: shapes and words on a
// Canvas, and charts on a Sheet. Words are always escaped.
package svg

import (
	"encoding/xml"
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Style is an element's attributes, such as `class="note"`. It is never a user's text.
type Style string

// Class is the style that a Document's CSS gives to those classes.
func Class(names string) Style { return attribute("class", names) }

// Fill adds a colour for the inside of a shape, or for words.
func (s Style) Fill(colour string) Style { return s + attribute("fill", colour) }

// Stroke adds a colour for a line.
func (s Style) Stroke(colour string) Style { return s + attribute("stroke", colour) }

func attribute(name, value string) Style { return Style(" " + name + `="` + value + `"`) }

// A Canvas collects elements, in pixels from the top left. The zero value is empty.
type Canvas struct{ body strings.Builder }

func (c *Canvas) element(format string, args ...any) { fmt.Fprintf(&c.body, format+"\n", args...) }

func (c *Canvas) Rect(s Style, x, y, width, height float64) {
	c.element(`<rect%s x="%.1f" y="%.1f" width="%.1f" height="%.1f"/>`, s, x, y, width, height)
}

// Path draws SVG's own path commands, such as "M0 0H10".
func (c *Canvas) Path(s Style, commands string) { c.element(`<path%s d="%s"/>`, s, commands) }

// Text writes one line, whose baseline is y.
func (c *Canvas) Text(s Style, x, y int, words string) {
	if words != "" {
		c.element(`<text%s x="%d" y="%d">%s</text>`, s, x, y, escape(words))
	}
}

// Paragraph wraps words at a number of characters, and returns the y of the next line.
func (c *Canvas) Paragraph(s Style, x, y, leading, characters int, words string) int {
	for _, line := range wrap(words, characters) {
		c.Text(s, x, y, line)
		y += leading
	}
	return y
}

// Document returns the drawing, as a file or as part of a page. It shrinks to fit a narrow
// window, and is white whatever is behind it, so that it reads in a dark viewer too.
func (c *Canvas) Document(title string, width, height int, css string) string {
	if css != "" {
		css = "<style>\n" + css + "\n</style>\n"
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img"`+
		` style="max-width:100%%;height:auto" font-family="Helvetica,Arial,'Liberation Sans',sans-serif" font-size="12">
<title>%s</title>
%s<rect width="100%%" height="100%%" fill="#fff"/>
%s</svg>
`, width, height, escape(title), css, &c.body)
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
