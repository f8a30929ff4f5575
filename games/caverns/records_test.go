//go:build !race

package caverns

import (
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/runtime"
)

func TestSavingKeepsTheBestOfBothWindows(t *testing.T) {
	ours := records{{Gems: 3, Beats: 900}, {Gems: 5, Beats: 100}}
	m, err := runtime.NewMachine(runtime.Config{}, func(pc *runtime.PC) error {
		ours.save(pc)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	runtime.Must(0, m.SetSaved([]byte(`[{"Gems":3,"Beats":800},{"Gems":4,"Beats":50},{"Gems":1,"Beats":1}]`)))
	runtime.Must(0, m.Run(time.Second))
	const want = `[{"Gems":3,"Beats":800},{"Gems":5,"Beats":100},{"Gems":1,"Beats":1},{"Gems":0,"Beats":0}]`
	if got := string(m.Saved()); got != want {
		t.Errorf("saved %s", got)
	}
}

func TestARecordThatTheSavedOnesLackIsSavedAgain(t *testing.T) {
	for name, leave := range map[string]func(*player){
		"a change of scene": func(p *player) { p.tap(runtime.KeyEnter, time.Second) },
		"closing":           func(p *player) { p.Close() },
	} {
		p := sitDown(t, Config())
		runtime.Must(0, p.SetSaved([]byte(`[{"Gems":3,"Beats":800}]`)))
		p.run(100 * time.Millisecond)
		p.game.records[1] = record{Gems: 5, Beats: 100}
		leave(p)
		if got := string(p.Saved()); !strings.HasPrefix(got, `[{"Gems":3,"Beats":800},{"Gems":5,"Beats":100},`) {
			t.Errorf("after %s it has saved %s", name, got)
		}
	}
}
