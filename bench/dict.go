package main

func init() {
	books := []input{contacts(20), contacts(2000), contacts(20_000)}
	added := []input{devices(1), devices(15), devices(150)}
	timed("parse", "parse --json --lists $DATA/commands/lists < {}", typedLines(10), typedLines(10_000), typedLines(100_000))
	timed("parse, long lists", "parse --lists {} zavolaj", books...)
	timed("parse, added devices", "parse --dict {} zapni", added...)
	timed("dict check", "dict check {}", added...)
	timed("dict show", "dict show --lists {}", books...)
	timed("pronounce", "pronounce < {}", typedLines(10), typedLines(10_000), typedLines(100_000))
}
