// Package browser is a web page as a host.
//
// The program runs as WebAssembly in a worker, with its command line taken from the
// page's link. The page, in the folder of that name, has the events, WebGL 2, the sound
// and the storage. Each message between the two is a kind, some JSON, and some bytes.
package browser

import "embed"

// "retro ship" reads the page from the source of the release that a game is built
// with, and "go mod vendor" copies only the files that are embedded.
//
//go:embed page
var _ embed.FS
