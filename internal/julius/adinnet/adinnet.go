// Package adinnet speaks Julius' audio protocol, for client and server.
//
// A packet is a little-endian 32-bit byte count and that many bytes. The client
// sends 16-bit little-endian mono samples and ends an utterance with an empty
// packet; the server answers with one-byte signals.
package adinnet

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

// DefaultPort is where Julius listens for audio.
const DefaultPort = 5530

// maxPacket is the largest packet in bytes: over eight minutes at 16 kHz.
const maxPacket = 16 << 20

// sendSize is the number of samples sent in one packet. Julius drops a client
// whose packet does not fit in what is left of its buffer.
const sendSize = 1600

// A Signal tells the client whether the server wants audio.
type Signal byte

// The signals that a server sends.
const (
	Pause     Signal = '0' // finish the utterance, then stop
	Resume    Signal = '1'
	Terminate Signal = '2' // stop now
)

// WriteSamples sends more of the current utterance.
func WriteSamples(w io.Writer, samples []int16) error {
	for chunk := range slices.Chunk(samples, sendSize) {
		if err := writePacket(w, chunk); err != nil {
			return err
		}
	}
	return nil
}

// WriteEnd ends the current utterance.
func WriteEnd(w io.Writer) error { return writePacket(w, []byte{}) }

// WriteSignal sends a signal to the client.
func WriteSignal(w io.Writer, s Signal) error { return writePacket(w, []byte{byte(s)}) }

func writePacket(w io.Writer, body any) error {
	packet := binary.LittleEndian.AppendUint32(nil, uint32(binary.Size(body)))
	packet, err := binary.Append(packet, binary.LittleEndian, body)
	if err == nil {
		_, err = w.Write(packet)
	}
	return err
}

// ReadSamples returns the samples of the next packet; none means that the
// utterance has ended. The error is io.EOF if the client left between packets.
func ReadSamples(r io.Reader) ([]int16, error) {
	var size int32
	if err := binary.Read(r, binary.LittleEndian, &size); err != nil {
		return nil, err
	}
	if size < 0 || size > maxPacket || size%2 != 0 {
		return nil, fmt.Errorf("adinnet: a packet of %d bytes; it must hold whole 16-bit samples, at most %d MiB of them", size, maxPacket>>20)
	}
	body, err := io.ReadAll(io.LimitReader(r, int64(size)))
	if err != nil {
		return nil, err
	}
	if len(body) < int(size) {
		return nil, errors.New("adinnet: the connection closed inside a packet")
	}
	samples := make([]int16, size/2)
	_, err = binary.Decode(body, binary.LittleEndian, samples)
	return samples, err
}
