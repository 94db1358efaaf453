package mfcc

import "slices"

// SavePrior returns a function that puts the prior back as it is now. Called around
// Finish, it keeps a rejected utterance out of the prior, as Julius does.
func (e *Extractor) SavePrior() (restore func()) {
	saved := e.normalizer
	saved.mean, saved.variance, saved.recent = slices.Clone(e.mean), slices.Clone(e.variance), slices.Clone(e.recent)
	saved.now = moments{}
	return func() { e.normalizer = saved }
}
