package native

import "time"

// fadeTime is one frame of a VGA.
const fadeTime = time.Second / 70

// blendWeight returns the share of the newer of two pictures in what is shown
// now. Showing the moment one frame ago always leaves a picture on either side
// of it, so motion is even at any refresh rate.
func blendWeight(older, newer, now time.Time) float32 {
	gap := newer.Sub(older)
	if gap < fadeTime || gap > fadeTime*5/2 { // not a skipped frame, but a picture that stood still
		gap = fadeTime
	}
	return min(1, 1-float32(fadeTime-now.Sub(newer))/float32(gap))
}
