package session

import (
	"fmt"

	"github.com/retro/retro/internal/run"
)

// A Pending is a session that starts when it is first needed, so that its Options
// can be set one at a time. The public Machine types stand on it.
type Pending struct {
	Options Options
	started *Session
}

// Pend returns a Pending for a program with its own settings.
func Pend(program run.Program) *Pending {
	return &Pending{Options: Options{Program: program, Settings: program.Defaults}}
}

// Before refuses a call that sets an option, once it is too late.
func (p *Pending) Before(call string) error {
	if p.started != nil {
		return fmt.Errorf("the machine has already started: call %s straight after NewMachine", call)
	}
	return nil
}

// Session returns the session, starting it if need be. The Options must be good, and
// name no files. A failure to record is kept for Err, and the run goes on without it.
func (p *Pending) Session() *Session {
	if p.started == nil {
		var err error
		if p.started, err = New(p.Options); err != nil {
			p.Options.RecordTo = nil
			p.started, _ = New(p.Options)
			p.started.report.fail(err)
		}
	}
	return p.started
}
