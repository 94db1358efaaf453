//go:build portaudio

package mic

/*
// Weak, because PortAudio may have been built without either.
extern int snd_lib_error_set_handler(void (*)()) __attribute__((weak));
extern void jack_set_error_function(void (*)()) __attribute__((weak));

static void ignore() {}

static void hush(void) {
	if (snd_lib_error_set_handler) snd_lib_error_set_handler(ignore);
	if (jack_set_error_function) jack_set_error_function(ignore);
}
*/
import "C"

// hush stops ALSA and JACK from printing a line for every device that PortAudio probes in vain.
func hush() { C.hush() }
