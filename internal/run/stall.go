package run

// A Stall is where a DOS program is stuck, or is only waiting for the player.
type Stall struct {
	Address  string   `json:"address"`
	Symbol   *string  `json:"symbol"`
	WaitsFor string   `json:"waits_for"` // completes "it waits for"
	ForInput bool     `json:"for_input"`
	Loop     []string `json:"loop"` // disassembled, without the routines that it calls
}
