package bus

import (
	"bufio"
	"crypto/tls"
	"encoding/binary"
	"io"
	"net"
	"net/url"

	mqtt "github.com/eclipse/paho.mqtt.golang"
)

// maxPacket has room for the longest topic and a message that is just too long.
const maxPacket = 2 + 1<<16 + maxMessage + 1

func dial(server *url.URL, _ mqtt.ClientOptions) (conn net.Conn, err error) {
	if dialer := (&net.Dialer{Timeout: dialTimeout}); server.Scheme == "mqtts" {
		conn, err = tls.DialWithDialer(dialer, "tcp", server.Host, nil)
	} else {
		conn, err = dialer.Dial("tcp", server.Host)
	}
	if err != nil {
		return nil, err
	}
	return &shortPackets{Conn: conn, in: bufio.NewReader(conn)}, nil
}

// shortPackets cuts each packet that comes in to maxPacket. The client would
// hold all of one, up to 256 MiB, and MQTT 3.1.1 cannot ask a broker for less.
type shortPackets struct {
	net.Conn
	in     *bufio.Reader
	packet []byte // what is unread of it
	excess int64
}

func (s *shortPackets) Read(p []byte) (int, error) {
	if len(s.packet) == 0 {
		if err := s.next(); err != nil {
			return 0, err
		}
	}
	n := copy(p, s.packet)
	s.packet = s.packet[n:]
	return n, nil
}

// next reads a byte of type, a length as a varint, and the body.
func (s *shortPackets) next() error {
	if _, err := io.CopyN(io.Discard, s.in, s.excess); err != nil {
		return err
	}
	kind, err := s.in.ReadByte()
	if err != nil {
		return err
	}
	length, err := binary.ReadUvarint(s.in)
	if err != nil {
		return err
	}
	body := make([]byte, min(length, maxPacket))
	if _, err := io.ReadFull(s.in, body); err != nil {
		return err
	}
	s.packet = append(binary.AppendUvarint([]byte{kind}, uint64(len(body))), body...)
	s.excess = int64(length) - int64(len(body))
	return nil
}
