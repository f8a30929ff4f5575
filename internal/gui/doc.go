// Package gui is the folder of all that is seen and heard: the window's loop (window,
// realtime), drawing (ui, overlay), the scenes (play, menu, race), and what they
// need of a system (host), with the desktop's answer to it (host/native).
package gui
