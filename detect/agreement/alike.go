package agreement

// SoundAlike reports whether a Learner could take one run of phones for the other.
func SoundAlike(a, b []string) bool {
	return min(len(a), len(b)) > 0 && max(len(a), len(b)) <= mostPhones && unlikeness(a, b) <= nearestSound
}
