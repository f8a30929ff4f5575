// Package gui is the folder of all that is seen and heard: the window's loop (window,
// realtime), drawing (ui, overlay), the scenes (play, menu, race), and the hosts
// that give them a screen, input and sound (host).
package gui
