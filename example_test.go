package povel_test

import (
	"fmt"
	"log"

	"povel"
)

func Example() {
	engine, err := povel.New(povel.Options{Entries: map[string][]string{"contact": {"Peter Kováč"}}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(engine.Parse("zavolaj Petrovi").Commands)

	listener, err := engine.NewListener()
	if err != nil {
		log.Fatal(err)
	}
	defer listener.Close()
	silence := make([]float32, povel.SampleRate) // in a car, the microphone's samples as they come
	if err := listener.Feed(silence); err != nil {
		log.Fatal(err)
	}
	result, err := listener.Finish()
	fmt.Println(result.Commands, result.Reason, err)
	// Output:
	// [phone call contact="Peter Kováč"]
	// [] unheard <nil>
}
