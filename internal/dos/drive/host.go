package drive

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// The host's folders, the one that takes precedence first.
const (
	saved = iota
	shipped
	layers
)

// host is all that touches the host's files.
type host struct {
	config Config
	roots  [layers]*os.Root
}

func (h *host) folder(layer int) (*os.Root, error) {
	var err error
	if h.roots[layer] == nil {
		h.roots[layer], err = os.OpenRoot([layers]string{h.config.SaveFolder, h.config.Folder}[layer])
	}
	return h.roots[layer], err
}

func (h *host) closeFolders() {
	for layer, root := range h.roots {
		if root != nil {
			_ = root.Close() // a directory has nothing to lose
			h.roots[layer] = nil
		}
	}
}

func hostSpelling(name Name) string {
	text, _ := charmap.CodePage437.NewDecoder().String(name.String()) // every byte has a character
	return text
}

// NameOf returns the name that DOS gives a host's file, and false if it can have none.
func NameOf(hostName string) (Name, bool) {
	text, err := charmap.CodePage437.NewEncoder().String(hostName)
	name, ok := ParseName(text)
	return name, ok && err == nil && !name.Wild()
}

// list reads a directory from the host, the first time that it is needed.
func (d *Drive) list(dir *node) {
	if dir.listed {
		return
	}
	dir.listed = true
	for layer, at := range dir.in {
		root, err := d.folder(layer)
		if at == "" || err != nil {
			continue
		}
		for _, hostName := range hostNames(root, at) {
			d.admit(dir, layer, hostName)
		}
	}
}

// hostNames lists a directory, shortest names first, so that one which DOS can
// spell in full is not hidden by a longer one that is cut down to it.
func hostNames(root *os.Root, dir string) []string {
	file, err := root.Open(dir)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	names, _ := file.Readdirnames(maxNodes) // what cannot be listed is not there
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return names
}

// admit adds a host's file to a directory, unless it is a device, a pipe or a link that leads outside.
func (d *Drive) admit(dir *node, layer int, hostName string) {
	name, ok := NameOf(hostName)
	if !ok || d.nodes >= maxNodes {
		return
	}
	at := path.Join(dir.in[layer], hostName)
	info, err := d.roots[layer].Stat(at)
	if err != nil || !info.IsDir() && (!info.Mode().IsRegular() || info.Size() > math.MaxInt32) {
		return
	}
	n := dir.child(name)
	if n == nil {
		n = &node{Entry: Entry{name, Archive, hostStamp, info.Size()}, hostName: hostName, original: true}
		if info.IsDir() {
			n.Attributes, n.Size = Directory, 0
		}
		dir.adopt(n)
		d.nodes++
	}
	if n.in[layer] == "" && n.isDir() == info.IsDir() {
		n.in[layer] = at
	}
}

func (h *host) openHost(n *node) (*os.File, error) {
	layer := shipped
	if n.in[saved] != "" {
		layer = saved
	}
	root, err := h.folder(layer)
	if err != nil {
		return nil, err
	}
	return root.Open(n.in[layer])
}

func (h *host) saving() bool { return h.config.SaveFolder != "" }

// save copies a file or a directory to the save folder, and reports whether it did.
func (h *host) save(n *node) bool {
	if !h.saving() {
		return false
	}
	at := ""
	for _, step := range n.lineage() {
		at = path.Join(at, step.hostName)
	}
	root, err := h.folder(saved)
	switch {
	case err != nil:
	case n.isDir():
		err = root.MkdirAll(at, 0o777)
	default:
		err = replace(root, at, n.data)
	}
	if err != nil {
		h.fail("save", at, err)
		return false
	}
	n.in[saved] = at
	return true
}

// replace writes a draft and renames it, so that a failure leaves the old file whole.
func replace(root *os.Root, at string, data []byte) error {
	if _, err := root.Lstat(at); err == nil {
		if info, err := root.Stat(at); err != nil || !info.Mode().IsRegular() {
			return errors.New("a link or a special file has that name")
		}
	}
	if err := root.MkdirAll(path.Dir(at), 0o777); err != nil {
		return err
	}
	draft := path.Join(path.Dir(at), "."+path.Base(at)+".draft") // DOS cannot spell this name
	err := root.WriteFile(draft, data, 0o666)
	if err == nil {
		err = root.Rename(draft, at)
	}
	if err != nil {
		_ = root.Remove(draft)
	}
	return err
}

// unsave removes a path from the save folder.
func (h *host) unsave(at string) {
	if at == "" || !h.saving() {
		return
	}
	if err := h.roots[saved].Remove(at); err != nil && !errors.Is(err, fs.ErrNotExist) {
		h.fail("delete", at, err)
	}
}

func (h *host) fail(verb, at string, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if h.config.SaveFailed != nil {
		h.config.SaveFailed(fmt.Errorf("cannot %s %s: %w", verb, filepath.Join(h.config.SaveFolder, at), err))
	}
}
