package play

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/gui/host/audio"
)

// TimingLogVariable is the environment variable that names a file for a TimingLog.
const TimingLogVariable = "RETRO_TIMING_LOG"

// A TimingLog says how steadily a run kept time.
type TimingLog struct {
	Seconds   float64 `json:"seconds"`
	Ticks     int64   `json:"ticks"`
	Median    float64 `json:"late_ms_p50"`
	P99       float64 `json:"late_ms_p99"`
	Worst     float64 `json:"late_ms_worst"`
	Drift     float64 `json:"drift_ms"`
	SoundGaps *int    `json:"sound_gaps"` // null with no sound device
}

func writeTimingLog(s *stage, player *audio.Player) error {
	path := os.Getenv(TimingLogVariable)
	if path == "" {
		return nil
	}
	const ms = 1e6
	stats := s.view.Loop().Stats()
	log := TimingLog{
		Seconds: s.session.Now().Seconds(), Ticks: stats.Ticks, Drift: float64(stats.Drift) / ms,
		Median: float64(stats.Median) / ms, P99: float64(stats.P99) / ms, Worst: float64(stats.Worst) / ms,
	}
	if player != nil {
		log.SoundGaps = new(player.Gaps())
	}
	text, err := json.MarshalIndent(log, "", "  ")
	if err != nil {
		return err
	}
	kind := files.Kind{Name: "a timing log", Extensions: []string{".json"}, Start: `\{\s*"seconds"`}
	if err := kind.Check(s.view.Files(), path); err != nil {
		return fmt.Errorf("%s %q: %w, and is left as it is: choose another name", TimingLogVariable, path, err)
	}
	return files.Write(s.view.Files(), path, append(text, '\n'))
}
