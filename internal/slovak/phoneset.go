package slovak

import "slices"

// Phones returns every phone that Pronounce can give.
func (Language) Phones() []string { return slices.Clone(phoneNames[:]) }
