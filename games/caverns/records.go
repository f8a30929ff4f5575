package caverns

import (
	"encoding/json"

	"github.com/retro/retro/runtime"
)

// A record is how a cave was finished. The zero value is for one that has not been.
type record struct{ Gems, Beats int }

// records holds the best for each cave.
type records [len(caves)]record

// load takes in the saved records, if they are better. Another window may have set them.
// It reports whether they lack any of these.
func (r *records) load(pc *runtime.PC) (behind bool) {
	var saved records
	if json.Unmarshal(pc.Saved(), &saved) != nil {
		saved = records{}
	}
	for cave, result := range saved {
		if result.Beats > 0 {
			r.enter(cave, result)
		}
	}
	return *r != saved
}

// save keeps the best of these records and the saved ones.
func (r *records) save(pc *runtime.PC) {
	if r.load(pc) {
		_ = pc.Save(runtime.Must(json.Marshal(r))) // it is far below the limit
	}
}

// enter keeps a result if it has more gems than the best, or as many in less time.
func (r *records) enter(cave int, result record) (better bool) {
	best := r[cave]
	if better = best.Beats == 0 || result.Gems > best.Gems || result.Gems == best.Gems && result.Beats < best.Beats; better {
		r[cave] = result
	}
	return better
}

// next returns the first cave that has not been finished, or else the very first.
func (r *records) next() int {
	for i, best := range r {
		if best.Beats == 0 {
			return i
		}
	}
	return 0
}
