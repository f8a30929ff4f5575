package caverns

import (
	"encoding/json"

	"github.com/retro/retro/runtime"
)

// A record is how a cave was finished. The zero value is for one that has not been.
type record struct{ Gems, Beats int }

// records holds the best for each cave.
type records [len(caves)]record

// load leaves the records empty if the saved data is not theirs.
func (r *records) load(pc *runtime.PC) {
	if json.Unmarshal(pc.Saved(), r) != nil {
		*r = records{}
	}
}

func (r *records) save(pc *runtime.PC) {
	_ = pc.Save(runtime.Must(json.Marshal(r))) // it is far below the limit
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
