package video

// Version 1 recordings were made on a simpler VGA, and their hashes rest on how
// it differed. It has modes 00h to 06h and 13h alone, and no register changes its
// raster or moves its ports. Its memory is always flat, in three separate parts:
// mode 13h's, the other modes', and the font. It has no retrace interrupt.

// NewRelease1 returns the VGA of version 1 recordings.
func NewRelease1() *Card { return newCard(state{release1: true}) }

func (c *Card) mapRelease1() {
	const fontPlane = 0x04
	c.base, c.window = graphicsBase, c.memory.flat(c.flat)
	if c.gc[gcMisc]&gcMapMask == gcMapB8000 {
		c.base, c.window = cgaBase, c.window[:textSize]
	}
	c.size = uint32(len(c.window))
	if c.mode <= Mode03h && c.seq[seqPlanes]&0x0F == fontPlane {
		c.window, c.size = nil, fontSize
	}
}

// lack notes a feature that ended a version 1 run, if it is on.
func (c *Card) lack(on bool, feature string) {
	if on && c.release1 && c.fatal == "" {
		c.fatal = feature
	}
}

// Unsupported names the feature for which a version 1 run ends, once a program has switched one on.
func (c *Card) Unsupported() string { return c.fatal }
