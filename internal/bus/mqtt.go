package bus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"time"

	mqtt "github.com/eclipse/paho.mqtt.golang"
)

const (
	redial      = 500 * time.Millisecond
	dialTimeout = 3 * time.Second
	keepAlive   = 5 * time.Second
	probeEvery  = time.Second
)

// A Broker is an MQTT server and the topic under which Povel's topics lie.
type Broker struct {
	server url.URL
	prefix string
}

// ParseBroker takes mqtt://[user:password@]host[:port][/prefix], or mqtts:// for TLS.
func ParseBroker(address string) (Broker, error) {
	if !strings.Contains(address, "://") {
		address = "mqtt://" + address
	}
	u, err := url.Parse(address) // whose error would show the password
	if err == nil {
		port := map[string]string{"mqtt": "1883", "tcp": "1883", "mqtts": "8883"}[u.Scheme]
		if port != "" && u.Hostname() != "" && !strings.ContainsAny(u.Path, "+#\x00") && !strings.Contains(address, "#") {
			server := url.URL{Scheme: u.Scheme, User: u.User, Host: net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), port))}
			if _, err := url.Parse(server.String()); err == nil { // as the client will, with the port
				return Broker{server, cmp.Or(strings.Trim(u.Path, "/"), "povel")}, nil
			}
		}
	}
	return Broker{}, errors.New("a broker's address is mqtt://[user:password@]host[:port][/prefix], or mqtts:// for TLS")
}

// MQTT connects the car through a broker, and again whenever the connection breaks.
func (b *Bus) MQTT(broker Broker) {
	b.writers.Go(func() {
		for reported := false; b.ctx.Err() == nil; {
			connected, err := b.session(broker)
			if err != nil && (connected || !reported) {
				b.unit.Report(fmt.Errorf("MQTT broker %s, trying again: %w", broker.server.Host, err))
				reported = true
			}
			select {
			case <-time.After(redial):
			case <-b.ctx.Done():
			}
		}
	})
}

// session lasts for one connection. Each has a new client and a clean session,
// so that nothing of an earlier one is sent again.
func (b *Bus) session(broker Broker) (connected bool, err error) {
	ctx, lost := context.WithCancelCause(b.ctx)
	defer lost(nil)
	client := mqtt.NewClient(mqtt.NewClientOptions().AddBroker(broker.server.String()).
		SetClientID("povel-"+strings.TrimSuffix(b.run, "-")).SetProtocolVersion(4).SetAutoReconnect(false).SetCustomOpenConnectionFn(dial).
		SetConnectTimeout(dialTimeout).SetWriteTimeout(lifetime).SetKeepAlive(keepAlive).SetPingTimeout(keepAlive).
		SetBinaryWill(broker.prefix+"/status", stopped().Data, 1, true).
		SetConnectionLostHandler(func(_ mqtt.Client, err error) { lost(err) }))
	defer client.Disconnect(100) // milliseconds
	if err := await(client.Connect(), 2*dialTimeout); err != nil {
		return false, err
	}
	q, leave := b.car.join()
	defer leave()
	if err := b.subscribe(ctx, client, broker.prefix+"/in/#", q); err != nil {
		return false, err
	}
	go func() { lost(watchBroker(ctx, client, broker.prefix)) }()
	err = q.drain(ctx, func(m Message) error { return publish(client, broker.prefix, m) })
	if b.ctx.Err() != nil {
		return true, nil
	}
	return true, cmp.Or(context.Cause(ctx), err)
}

func (b *Bus) subscribe(ctx context.Context, client mqtt.Client, topic string, q queue) error {
	c := newConnection(b.unit, q)
	context.AfterFunc(ctx, c.letGo)
	token := client.Subscribe(topic, 0, func(_ mqtt.Client, m mqtt.Message) {
		if len(m.Payload()) == 0 || ctx.Err() != nil {
			return // someone cleared a retained message, or the broker has hung
		}
		c.receive(m.Payload(), m.Topic()+": ", func(c *connection, in input) error {
			if m.Retained() && in.Type != "state" { // it would be obeyed at every connection
				return errors.New("only state may be retained")
			}
			return b.take(c, in)
		})
	})
	if err := await(token, dialTimeout); err != nil {
		return err
	}
	if token.(*mqtt.SubscribeToken).Result()[topic] != 0 {
		return fmt.Errorf("it refuses a subscription to %s", topic)
	}
	return nil
}

// publish sends at QoS 0, which no one repeats and a broker keeps for no one who is away.
func publish(client mqtt.Client, prefix string, m Message) error {
	if m.Type == "command" {
		// A hung broker would pass the command on when it woke, so it has to answer first.
		if err := probe(client, prefix, time.Until(m.Expires)); err != nil {
			return err
		}
	}
	return await(client.Publish(prefix+"/"+m.Type, 0, m.Type == "status", m.Data), lifetime)
}

// watchBroker returns when the broker hangs. Waking, it would pass on turns that were typed long before.
func watchBroker(ctx context.Context, client mqtt.Client, prefix string) (err error) {
	for err == nil {
		select {
		case <-time.After(probeEvery):
			err = probe(client, prefix, lifetime)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return err
}

// probe leaves a topic that was never joined, which is a request with no effect.
func probe(client mqtt.Client, prefix string, limit time.Duration) error {
	return await(client.Unsubscribe(prefix+"/nothing"), limit)
}

func await(token mqtt.Token, limit time.Duration) error {
	if !token.WaitTimeout(limit) {
		return errors.New("no answer")
	}
	return token.Error()
}
