//go:build portaudio && !linux

package mic

func hush() {}
