package profile

import (
	"cmp"
	"compress/gzip"
	"io"

	pprof "github.com/google/pprof/profile"
)

// WritePprof writes the profile for "go tool pprof", with a sample for each site and one for waiting.
func (p *Profile) WritePprof(w io.Writer) error {
	mapping := &pprof.Mapping{ID: 1, File: p.Program, Limit: 1 << 21, HasFunctions: true, HasFilenames: true, HasLineNumbers: true}
	out := &pprof.Profile{
		SampleType: []*pprof.ValueType{{Type: "clocks", Unit: "count"}}, Mapping: []*pprof.Mapping{mapping},
		DurationNanos: int64((p.Seconds - p.From) * 1e9), Comments: []string{p.title()},
	}
	type place struct {
		name, file string
		line       int
		address    uint32
	}
	functions, locations := map[string]*pprof.Function{}, map[place]*pprof.Location{}
	locate := func(at place) *pprof.Location {
		if functions[at.name] == nil {
			functions[at.name] = &pprof.Function{ID: uint64(len(functions) + 1), Name: at.name, Filename: at.file}
			out.Function = append(out.Function, functions[at.name])
		}
		if locations[at] == nil {
			locations[at] = &pprof.Location{
				ID: uint64(len(locations) + 1), Mapping: mapping, Address: uint64(at.address),
				Line: []pprof.Line{{Function: functions[at.name], Line: int64(at.line)}},
			}
			out.Location = append(out.Location, locations[at])
		}
		return locations[at]
	}
	for _, s := range p.sites {
		sample := &pprof.Sample{Value: []int64{int64(s.clocks)}}
		line, address := s.line, s.at.Linear()
		for n := s.node; n.routine != nil; n = n.parent {
			sample.Location = append(sample.Location, locate(place{n.routine.Name, n.routine.file, line, address}))
			line, address = n.line, 0
		}
		out.Sample = append(out.Sample, sample)
	}
	waiting := p.Routines[len(p.Routines)-1]
	out.Sample = append(out.Sample, &pprof.Sample{Value: []int64{int64(waiting.Self)}, Location: []*pprof.Location{locate(place{name: waiting.Name})}})

	packed := gzip.NewWriter(w)
	packed.Name = "retro.pprof" // by which a later run knows that it may replace the file
	return cmp.Or(out.WriteUncompressed(packed), packed.Close())
}
