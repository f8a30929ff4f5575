package play

import (
	"fmt"

	"github.com/retro/retro/internal/gui/host/audio"
)

// volume is the scene's sound on its way to the host's device.
type volume struct {
	*stage
	player *audio.Player // nil with no device
}

func (v *volume) open() {
	var err error
	v.player, err = v.desktop.host.OpenSound()
	if err != nil && !v.desktop.toldOfSilence {
		v.desktop.toldOfSilence = true
		v.desktop.say(err.Error())
	}
}

func (v *volume) write(samples []int16) {
	if v.view.Loop().Running() { // a single step is too short to hear
		v.player.Write(samples)
	}
}

// follow comes before each run of the machine.
func (v *volume) follow() {
	v.player.SetSpeed(v.view.Loop().Speed().Factor())
	v.player.SetVolume(v.desktop.sound.Volume)
	v.player.SetMuted(v.desktop.sound.Mute)
}

func (v *volume) close() {
	if err := v.player.Err(); err != nil {
		v.desktop.say(err.Error())
	}
	v.player.Close()
}

func (v *volume) step(by int) {
	v.desktop.sound.Volume, v.desktop.sound.Mute = min(max(v.desktop.sound.Volume+10*by, 0), 100), false
	v.show()
}

func (v *volume) toggleMute() {
	v.desktop.sound.Mute = !v.desktop.sound.Mute
	v.show()
}

func (v *volume) show() {
	text := fmt.Sprintf("Volume %d%%", v.desktop.sound.Volume)
	if v.desktop.sound.Mute {
		text = "Muted"
	}
	if v.player == nil {
		text += " (there is no sound device)"
	}
	v.view.Toast(text)
}
