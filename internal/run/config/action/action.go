// Package action lists what the user can ask of the window, with the keys that ask
// for it. The config file, the control bar and the list of keys all come from it.
package action

// An Action is one thing that a key or the control bar does. Zero is none.
type Action uint8

// The actions, in the order that they are listed.
const (
	Pause Action = iota + 1
	Rewind
	StepTick
	NextEvent
	PreviousEvent
	Slower
	Faster
	ShowTimer
	ShowTimeline
	SlowerTick
	FasterTick
	NextMachine
	PreviousMachine
	SlowerCPU
	FasterCPU
	NextPacing
	PreviousPacing
	FewerFrames
	MoreFrames
	Inspect
	RightSpeed
	UndoSpeed
	Remember
	MoreWork
	LessWork
	Stall
	Restart
	NextPage
	PreviousPage
	NextLesson
	PreviousLesson
	Quieter
	Louder
	Mute
	Screenshot
	GIF
	Fullscreen
	CRT
	Blend
	Help
	Bar
	Leave
	count
)

// scenes is a set of the kinds of scene. Two actions may share a key if no scene has both.
type scenes uint8

const (
	game scenes = 1 << iota
	race
	anywhere = game | race
)

type Info struct {
	Name    string // under [keys] in the config file
	Menu    string // its heading on the control bar
	Label   string
	Default string // as ParseKeys reads it
	Repeats bool   // while its key is held
	in      scenes
}

var table = [count]Info{
	Pause:         {"pause", "Time", "Pause, or go on", "f9, pause", false, anywhere},
	Rewind:        {"rewind", "Time", "Rewind, while held", "alt+backspace", false, game},
	StepTick:      {"step_tick", "Time", "Advance one tick", "f10", true, game},
	NextEvent:     {"next_event", "Time", "Next event on the timeline", "period", true, game},
	PreviousEvent: {"previous_event", "Time", "Previous event on the timeline", "comma", true, game},
	Slower:        {"slower", "Time", "Half the speed", "f7", false, anywhere},
	Faster:        {"faster", "Time", "Twice the speed", "f8", false, anywhere},

	ShowTimer:       {"show_timer", "Machine", "Show the timer at work", "f2", false, game},
	ShowTimeline:    {"show_timeline", "Machine", "Show the timeline", "shift+f2", false, game},
	SlowerTick:      {"slower_tick", "Machine", "Slower tick", "f3", false, anywhere},
	FasterTick:      {"faster_tick", "Machine", "Faster tick", "f4", false, anywhere},
	NextMachine:     {"next_machine", "Machine", "Next machine", "f5", false, anywhere},
	PreviousMachine: {"previous_machine", "Machine", "Previous machine", "shift+f5", false, anywhere},
	SlowerCPU:       {"slower_cpu", "Machine", "CPU clock down 10%", "shift+f3", true, game},
	FasterCPU:       {"faster_cpu", "Machine", "CPU clock up 10%", "shift+f4", true, game},
	NextPacing:      {"next_pacing", "Machine", "Next pacing method", "f6", false, game},
	PreviousPacing:  {"previous_pacing", "Machine", "Previous pacing method", "shift+f6", false, game},

	FewerFrames: {"fewer_frames", "Speed", "Fewer frames a second", "ctrl+minus", true, game},
	MoreFrames:  {"more_frames", "Speed", "More frames a second", "ctrl+equals", true, game},
	Inspect:     {"inspect", "Speed", "Inspect from here", "ctrl+shift+i", false, game},
	RightSpeed:  {"right_speed", "Speed", "Take the speed offered", "ctrl+enter", false, game},
	UndoSpeed:   {"undo_speed", "Speed", "Undo the change of speed", "ctrl+backspace", false, game},
	Remember:    {"remember", "Speed", "Remember this speed, or forget it", "ctrl+shift+enter", false, game},

	MoreWork:     {"more_work", "Race", "More work in each frame", "f6", false, race},
	LessWork:     {"less_work", "Race", "Less work in each frame", "shift+f6", false, race},
	Stall:        {"stall", "Race", "Stop drawing for a second", "shift+f1", false, race},
	Restart:      {"restart", "Race", "Start again", "f2", false, race},
	NextPage:     {"next_page", "Race", "Next page of lanes", "ctrl+pagedown", false, race},
	PreviousPage: {"previous_page", "Race", "Previous page of lanes", "ctrl+shift+pagedown", false, race},

	NextLesson:     {"next_lesson", "Tour", "Next step", "n", false, game},
	PreviousLesson: {"previous_lesson", "Tour", "Previous step", "b", false, game},

	Quieter: {"quieter", "Sound", "Quieter", "shift+f7", true, game},
	Louder:  {"louder", "Sound", "Louder", "shift+f8", true, game},
	Mute:    {"toggle_mute", "Sound", "Mute", "shift+f9", false, game},

	Screenshot: {"save_screenshot", "Capture", "Save a screenshot", "f12", false, anywhere},
	GIF:        {"toggle_gif", "Capture", "Start or finish a GIF", "shift+f12", false, game},

	Fullscreen: {"toggle_fullscreen", "Window", "Full screen", "alt+enter", false, anywhere},
	CRT:        {"toggle_crt", "Window", "CRT look", "f11", false, anywhere},
	Blend:      {"toggle_blend", "Window", "Frame blending", "shift+f11", false, anywhere},
	Help:       {"list_keys", "Window", "List the keys", "f1", false, anywhere},
	// No DOS-era keyboard had a Menu key. Many laptops have none either, hence the second.
	Bar:   {"control_bar", "Window", "Control bar", "menu, ctrl+backquote", false, anywhere},
	Leave: {"end_run", "Window", "End the run", "shift+f10", false, anywhere},
}

func (a Action) Info() *Info { return &table[a] }

func All(yield func(Action) bool) {
	for a := Action(1); a < count && yield(a); a++ {
	}
}

// Meets reports whether some scene has both actions, so that they cannot share a key.
func (a Action) Meets(b Action) bool { return a != b && table[a].in&table[b].in != 0 }
