package caverns

// A record is how a cave was finished. The zero value is for one that has not been.
type record struct{ Gems, Beats int }

// records holds the best for each cave.
type records [len(caves)]record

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
