package mic

import "time"

// Stall is how long a device may give or take nothing before it counts as lost.
const Stall = 3 * time.Second

// A Device is something that records, plays or both.
type Device struct {
	Number          int
	Name            string
	Inputs, Outputs int // channels
}

// A Setup says how to open a Card.
type Setup struct {
	Microphone, Speaker string // a Device's number or part of its name; empty for the default
	Channels            int    // to record
	Rate, Block         int    // in hertz, and in samples
	Silent              bool   // open no loudspeaker
}
