// Package faults holds tests that break what lies around the built povel listen,
// or kill it. Nothing acknowledged may be lost, no command may fire twice or
// unasked, and the unit has to recover by itself.
package faults
