package caverns

import (
	"embed"
	"image"
	"image/color"
	"strconv"
	"strings"
	"sync"

	"github.com/retro/retro/runtime"
)

//go:embed data
var data embed.FS

func file(name string) []byte { return runtime.Must(data.ReadFile("data/" + name)) }

// tile is the side of a map's cell.
const tile = 16

// What the characters in a map stand for.
const (
	air     = '.'
	wall    = '#'
	plank   = '=' // can be jumped through from below
	slab    = '%' // a plank that crumbles
	spikes  = '^'
	pool    = '~'
	depths  = '≈' // what a pool becomes under its surface
	cascade = '|' // only for looks
	gem     = 'o'
	spring  = 'M'
	entry   = 'S'
	lantern = 'L'
	door    = 'E'
	ferry   = '-' // a row of these is a lift's track
	hoist   = ':' // and so is a column of these
	beetle  = 'b'
	urchin  = 'u'
	bat     = 'v'
	leaper  = 'f' // in the cell above its pool

	legend = "#=%^~|oMSLE-:buvf"
)

// A cave is a level, with its look and its music.
type cave struct {
	name, file string
	// The colours of the haze far away, of rock, of what grows on it, and of pools.
	haze, rock, growth, liquid color.RGBA
	crystals                   bool // grow there, in place of plants
	molten                     bool
	song                       *runtime.Song

	once     sync.Once
	backdrop backdrop
	scenery  *runtime.TileMap
}

var caves = [...]*cave{
	{
		name: "Mossy Mouth", file: "moss", song: mossSong,
		haze: rgb(0x3C8C84), rock: rgb(0x8C7058), growth: rgb(0x68B838), liquid: rgb(0x2890B8),
	},
	{
		name: "Crystal Stair", file: "crystal", song: crystalSong, crystals: true,
		haze: rgb(0x7048A8), rock: rgb(0x6468A0), growth: rgb(0xF068C8), liquid: rgb(0x50B890),
	},
	{
		name: "Drowned Falls", file: "falls", song: fallsSong,
		haze: rgb(0x3464B0), rock: rgb(0x64808C), growth: rgb(0x30C0A0), liquid: rgb(0x28B0E0),
	},
	{
		name: "Ember Deep", file: "ember", song: emberSong, crystals: true, molten: true,
		haze: rgb(0xB03C20), rock: rgb(0x745868), growth: rgb(0xE8A030), liquid: rgb(0xF86010),
	},
}

// readMap returns a fresh copy of a map in which no cell has a picture.
func readMap(name string) *runtime.TileMap {
	unseen := map[rune]*runtime.Sprite{}
	for _, char := range legend {
		unseen[char] = nil
	}
	return runtime.Must(runtime.TileMapFromArt(string(file(name+".map")), image.Pt(tile, tile), unseen))
}

// look returns the pictures of a cave that never change. They are made when first needed.
func (c *cave) look() (*backdrop, *runtime.TileMap) {
	c.once.Do(func() { c.backdrop, c.scenery = newBackdrop(c), newScenery(c, readMap(c.file)) })
	return &c.backdrop, c.scenery
}

// route returns what to hold in each beat to take every gem and reach the door.
// Its file has words such as "RJ20": right and jump, for 20 beats.
func (c *cave) route() (held []buttons) {
	for word := range strings.FieldsSeq(string(file(c.file + ".route"))) {
		var b buttons
		for i, letter := range routeLetters {
			if strings.ContainsRune(word, letter) {
				b |= 1 << i
			}
		}
		for range runtime.Must(strconv.Atoi(strings.TrimLeft(word, routeLetters))) {
			held = append(held, b)
		}
	}
	return held
}

// routeLetters stand for the first three buttons.
const routeLetters = "LRJ"
