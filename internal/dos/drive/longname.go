package drive

import (
	"hash/crc32"
	"path"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

func hostSpelling(text string) string {
	text, _ = charmap.CodePage437.NewDecoder().String(text) // every byte has a character
	return text
}

// cutName returns a host's name as DOS cuts it, and false if DOS cannot spell it.
func cutName(hostName string) (Name, bool) {
	text, err := charmap.CodePage437.NewEncoder().String(hostName)
	name, ok := ParseName(text)
	return name, ok && err == nil && !name.Wild()
}

// fold changes only the letters whose case DOS ignores.
func fold(hostName string) string {
	text := []byte(hostName)
	for i, c := range text {
		text[i] = upper(c)
	}
	return string(text)
}

// longName returns a host's name in one letter case, or "" if DOS can spell all of it.
func longName(hostName string) string {
	base, extension, _ := strings.Cut(hostName, ".")
	base, extension = strings.TrimRight(base, " "), strings.TrimRight(extension, " ")
	if _, ok := cutName(hostName); ok && len([]rune(base)) <= baseLength && len([]rune(extension)) <= len(Name{})-baseLength {
		return ""
	}
	return fold(strings.TrimRight(hostName, ". "))
}

// alias makes up a name such as SAVE~1K7.DAT. It is worked out from the long
// name, and not counted, so it stays the same while other files come and go.
func alias(hostName string, taken func(Name) bool) Name {
	const short, long = 36 * 36 * 36, 36 * 36 * 36 * 36 * 36 * 36
	plain := func(r rune) rune {
		if r > '~' || IsSeparator(byte(r)) || strings.ContainsRune(" *?", r) {
			return -1
		}
		return r
	}
	extension := path.Ext(hostName)
	stem, sum := strings.Map(plain, strings.TrimSuffix(hostName, extension)), uint64(crc32.ChecksumIEEE([]byte(fold(hostName))))
	for n := short + sum%short; ; n = long + (sum+n)%long {
		mark := "~" + strconv.FormatUint(n, 36)[1:] // the first digit only keeps the zeros
		if name, _ := ParseName(stem[:min(len(stem), baseLength-len(mark))] + mark + "." + strings.Map(plain, extension)); !taken(name) {
			return name
		}
		sum++
	}
}
