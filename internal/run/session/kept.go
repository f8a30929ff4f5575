package session

import "github.com/retro/retro/internal/run/store"

// beginSaves finds what the program starts with, and gives a DOS program its saved files.
func (o *Options) beginSaves(report *reporter) *store.Run {
	kept, replay := new(store.Run), o.Replay != nil
	if o.Files != nil && (!replay || o.Resume) {
		user := store.Open(o.Files, o.Notify)
		kept = user.Begin(o.Program, o.Saves, replay, report.saving)
		if o.Saves == store.Player || o.Saves == store.Apart && o.Record != "" {
			user.Saw(o.Program)
		}
	}
	if kept.Saves != nil {
		o.Program.Saves = kept.Saves
	}
	if replay {
		kept.Scores, kept.Data = o.Replay.Scores, o.Replay.Saved
	} else if o.Saves != store.Player {
		kept.Data = o.Saved
	}
	return kept
}
