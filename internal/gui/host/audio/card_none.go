//go:build !cgo && !windows

package audio

import "errors"

func openCard(*Player) (card, error) {
	return nil, errors.New("this build has no sound: build with CGO_ENABLED=1, or use --wav")
}
