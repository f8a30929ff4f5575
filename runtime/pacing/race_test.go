package pacing_test

import (
	"encoding/json"
	"errors"
	"log"
	"os"

	"github.com/retro/retro/internal/lab/report"
	"github.com/retro/retro/runtime/lab"
	"github.com/retro/retro/runtime/pacing"
)

// rowOf races one method on the 486, as its author would with --json.
func rowOf(m pacing.Method) report.Row {
	results, pipe, err := os.Pipe()
	if err != nil {
		log.Fatal(err)
	}
	args, stdout := os.Args, os.Stdout
	os.Args, os.Stdout = []string{"example", "--", "--json", "--machine", "486", "--pacing", m.Name}, pipe
	err = errors.Join(lab.Race(m), pipe.Close())
	os.Args, os.Stdout = args, stdout
	var summary report.Summary
	if err = errors.Join(err, json.NewDecoder(results).Decode(&summary), results.Close()); err != nil {
		log.Fatal(err)
	}
	return summary.Rows[0]
}
