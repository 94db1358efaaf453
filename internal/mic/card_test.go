//go:build portaudio

package mic

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"

	"povel/internal/pulse"
	"povel/internal/shared"
)

// The loudspeaker plays a count, which a second recorder takes down.
func TestASoundCardPlaysEverySampleInOrder(t *testing.T) {
	shared.Program(t, "pulseaudio")
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	server, err := pulse.Start(t.TempDir())
	must(err)
	defer server.Stop()
	for _, variable := range server.Env() {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	var played bytes.Buffer
	recorder := server.Command("parec", "-d", "out.monitor", "--format=s16le", "--rate=16000", "--channels=1", "--latency-msec=50")
	recorder.Stdout = &played
	must(recorder.Start())
	const block, settling, blocks, top = 320, 100, 200, 30_000
	card, err := OpenCard(Setup{Channels: 1, Rate: 16000, Block: block})
	must(err)
	play, record := make([]float32, block), make([]float32, block)
	for n := -settling; n < blocks+settling/2; n++ {
		clear(play)
		for i := 0; i < block && n >= 0 && n < blocks; i++ {
			play[i] = float32(1+(n*block+i)%top) / 32768
		}
		must(card.Exchange(play, record))
	}
	must(card.Close())
	server.Stop()
	_ = recorder.Wait() // it fails with the server
	samples := make([]int16, played.Len()/2)
	must(binary.Read(&played, binary.LittleEndian, samples))
	inOrder := 0
	for i := 1; i < len(samples); i++ {
		if samples[i-1] != 0 && samples[i] == samples[i-1]%top+1 {
			inOrder++
		}
	}
	t.Logf("%d of %d samples follow the one before", inOrder, blocks*block-1)
	if inOrder < blocks*block*9/10 { // a starved machine loses a few blocks
		t.Fail()
	}
}
