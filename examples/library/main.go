// This program prints the commands in the WAV or FLAC files that it is given.
package main

import (
	"fmt"
	"log"
	"os"

	"povel"
)

func main() {
	engine, err := povel.New(povel.Options{Entries: map[string][]string{"contact": {"Peter Kováč"}}})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := engine.NewListener()
	if err != nil {
		log.Fatal(err)
	}
	defer listener.Close()
	for _, file := range os.Args[1:] {
		result, err := listener.RecognizeFile(file)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(file, result.Commands, result.Reason)
	}
}
