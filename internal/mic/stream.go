//go:build portaudio

package mic

/*
#cgo pkg-config: portaudio-2.0
#include <portaudio.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A tap is the sound thread's end of a pipe. A block is under PIPE_BUF, so it passes whole or not at all.
typedef struct {
	int64_t blocks; // that have passed
	int fd, size;
} tap;

static int pass(const void *in, void *out, unsigned long frames, const PaStreamCallbackTimeInfo *time, PaStreamCallbackFlags flags, void *data) {
	tap *t = data;
	if ((out ? read(t->fd, out, t->size) : write(t->fd, in, t->size)) > 0) {
		__atomic_add_fetch(&t->blocks, 1, __ATOMIC_SEQ_CST);
	} else if (out) {
		memset(out, 0, t->size);
	}
	return paContinue;
}

static PaError start(PaStream **stream, PaStreamParameters p, int plays, double rate, int frames, tap *t) {
	PaError err = Pa_OpenStream(stream, plays ? NULL : &p, plays ? &p : NULL, rate, frames, paNoFlag, pass, t);
	if (err == paNoError && (err = Pa_StartStream(*stream)) != paNoError) Pa_CloseStream(*stream);
	return err;
}
*/
import "C"

import (
	"errors"
	"os"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"github.com/gordonklaus/portaudio"
)

// A stream is a device as a pipe of blocks of 16-bit samples.
//
// Its callback is in C. One in Go keeps the runtime's monitor thread spinning,
// which costs several times as much as all else that a waiting head unit does.
type stream struct {
	pipe    *os.File // Go's end
	latency time.Duration

	other  *os.File
	tap    *C.tap
	handle unsafe.Pointer
}

func openStream(d *portaudio.DeviceInfo, plays bool, channels int, latency time.Duration, setup Setup) (*stream, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s, direction := &stream{pipe: r, other: w, tap: (*C.tap)(C.malloc(C.sizeof_tap))}, C.int(0)
	if plays {
		s.pipe, s.other, direction = w, r, 1
	}
	*s.tap = C.tap{fd: C.int(s.other.Fd()), size: C.int(2 * channels * setup.Block)}
	if err := syscall.SetNonblock(int(s.tap.fd), true); err != nil {
		return nil, errors.Join(err, s.release())
	}
	p := C.PaStreamParameters{device: C.PaDeviceIndex(d.Index), channelCount: C.int(channels), sampleFormat: C.paInt16, suggestedLatency: C.PaTime(latency.Seconds())}
	var handle unsafe.Pointer
	if code := C.start(&handle, p, direction, C.double(setup.Rate), C.int(setup.Block), s.tap); code != C.paNoError {
		return nil, errors.Join(portaudio.Error(code), s.release())
	}
	info := C.Pa_GetStreamInfo(handle)
	s.handle, s.latency = handle, time.Duration(float64(info.inputLatency+info.outputLatency)*float64(time.Second))
	return s, nil
}

// blocks counts what the device has given or taken.
func (s *stream) blocks() int64 { return atomic.LoadInt64((*int64)(&s.tap.blocks)) }

func (s *stream) close() error {
	if code := C.Pa_CloseStream(s.handle); code != C.paNoError {
		return portaudio.Error(code) // the callback may still run, so its tap stays
	}
	return s.release()
}

func (s *stream) release() error {
	C.free(unsafe.Pointer(s.tap))
	return errors.Join(s.pipe.Close(), s.other.Close())
}
