package headunit

import (
	"context"
	"errors"
	"time"

	"povel"
)

// juliusPatience is how long Julius may take, beyond the length of the speech. A later command would startle the driver.
const juliusPatience = 5 * time.Second

var errNoAnswer = errors.New("Julius gives no answer") //nolint:staticcheck // a proper name

// A recogniser is a Listener that the loop can stop waiting for.
type recogniser struct {
	listener *povel.Listener
	hurried  bool          // it is another program, which may hang, and a driver waits
	free     chan struct{} // holds a token unless a decoding is under way
}

func newRecogniser(listener *povel.Listener, c Config) *recogniser {
	_, isPipe := c.Sound.(*piped)
	r := &recogniser{listener, c.Engine.Engine == julius && (!c.InStep || isPipe), make(chan struct{}, 1)}
	r.free <- struct{}{}
	return r
}

func (r *recogniser) decode(ctx context.Context, s povel.Stretch) (povel.Result, error) {
	if !r.hurried {
		return r.listener.Decode(s)
	}
	select {
	case <-r.free:
	default:
		return povel.Result{}, errNoAnswer
	}
	var result povel.Result
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = r.listener.Decode(s)
		r.free <- struct{}{}
		done <- err
	}()
	ctx, stop := context.WithTimeout(ctx, juliusPatience+time.Duration(len(s.Audio))*time.Second/povel.SampleRate)
	defer stop()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return povel.Result{}, errNoAnswer
	}
}

// close leaves one that hangs to be closed when its own, longer patience is over.
func (r *recogniser) close() error {
	select {
	case <-r.free:
		return r.listener.Close()
	default:
		go func() {
			<-r.free
			_ = r.listener.Close() // its failure has been reported
		}()
		return nil
	}
}
