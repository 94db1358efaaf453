package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"povel/internal/audio"
)

const sphinxModels = "/usr/share/pocketsphinx/model/en-us/"

func init() {
	benchmarks = append(benchmarks, benchmark{"recognize-commands", benchRecognize})
	timed("recognize, first result", "recognize --json --lists {} $DATA/commands/audio/0000.flac", contacts(20), contacts(2000), contacts(20_000))
	timed("recognize, one file", "recognize --json --lists $DATA/commands/lists {}", spoken(3), spoken(360), spoken(3600))
	timed("chat", "chat --json --lists $DATA/commands/lists < {}", typedLines(10), typedLines(1000), typedLines(10_000))
}

// benchRecognize times Slovak commands, with short lists and with long ones. No peer
// has a Slovak model, so the yardstick is PocketSphinx on English, scaled to as much audio.
func benchRecognize(b *bench) error {
	dir, err := sharedData("commands")
	if err != nil {
		return err
	}
	files, err := filepath.Glob(dir + "/audio/*.flac")
	if err != nil {
		return err
	}
	long, err := writeLongLists(b, dir+"/lists")
	if err != nil {
		return err
	}
	theirs, theirSeconds, err := timePocketSphinx(b)
	if err != nil {
		return err
	}
	for _, lists := range []struct{ name, dir string }{{"short lists", dir + "/lists"}, {"2,000 contacts, 2,700 towns", long}} {
		task := fmt.Sprintf("recognize %d commands, %s", len(files), lists.name)
		ours, seconds, err := timeOnAudio(b, task, b.povel(append([]string{"recognize", "--json", "--lists", lists.dir}, files...)...), files)
		if err != nil {
			return err
		}
		scale := func(d time.Duration) time.Duration { return time.Duration(float64(d) * seconds / theirSeconds) }
		b.ratio(task, "PocketSphinx, English", ours, result{cpu: scale(theirs.cpu), wall: scale(theirs.wall), peakKB: theirs.peakKB})
	}
	return nil
}

// timeOnAudio returns what c takes, and the length of the files that it hears.
func timeOnAudio(b *bench, task string, c command, files []string) (r result, seconds float64, err error) {
	for _, file := range files {
		samples, err := audio.ReadFile(file)
		if err != nil {
			return r, 0, err
		}
		seconds += float64(len(samples)) / audio.Rate
	}
	results, err := b.compare(task, c)
	if err != nil {
		return r, 0, err
	}
	return results[0], seconds, nil
}

func timePocketSphinx(b *bench) (r result, seconds float64, err error) {
	dir, err := sharedData("julius")
	if err != nil {
		return r, 0, err
	}
	files, err := readLines(dir + "/an4/bigram.list")
	if err != nil {
		return r, 0, err
	}
	for i := range files {
		files[i] = filepath.Join(dir, files[i])
	}
	peer := installed("PocketSphinx", "pocketsphinx_batch", "-hmm", sphinxModels+"en-us",
		"-lm", dir+"/an4/an4.2gram.arpa", "-dict", dir+"/an4/an4.dic",
		"-ctl", "an4.ctl", "-cepext", "", "-adcin", "yes", "-adchdr", "44", "-hyp", "an4.hyp")
	if err := cmp.Or(peer.lacks, writeLines(b.scratch("an4.ctl"), files)); err != nil {
		return r, 0, err
	}
	if r, seconds, err = timeOnAudio(b, "AN4 bigram", peer, files); err != nil {
		return r, 0, err
	}
	// It exits with 0 even if it could read no file.
	if heard, err := readLines(b.scratch("an4.hyp")); err != nil || len(heard) != len(files) {
		return r, 0, fmt.Errorf("PocketSphinx gave %d results for %d files", len(heard), len(files))
	}
	return r, seconds, nil
}

// writeLongLists returns a folder with the lists of short, lengthened by Slovak names and towns.
func writeLongLists(b *bench, short string) (string, error) {
	dir, err := sharedData("slovak")
	if err != nil {
		return "", err
	}
	source := map[string][]string{}
	for _, name := range []string{"cities", "first_names_female", "last_names_female", "first_names_male", "last_names_male"} {
		if source[name], err = readLines(filepath.Join(dir, name+".txt")); err != nil {
			return "", err
		}
	}
	var contacts []string
	for i := range 1000 {
		for _, gender := range []string{"female", "male"} {
			first, last := source["first_names_"+gender], source["last_names_"+gender]
			contacts = append(contacts, first[i%len(first)]+" "+last[i%len(last)])
		}
	}
	long := b.scratch("lists")
	if err := os.Mkdir(long, 0o700); err != nil {
		return "", err
	}
	for name, more := range map[string][]string{"contact.txt": contacts, "place.txt": source["cities"][:2700], "station.txt": nil} {
		lines, err := readLines(filepath.Join(short, name))
		if err != nil {
			return "", err
		}
		if err := writeLines(filepath.Join(long, name), append(lines, more...)); err != nil {
			return "", err
		}
	}
	return long, nil
}

func readLines(path string) ([]string, error) {
	text, err := os.ReadFile(path)
	return strings.Split(strings.TrimSpace(string(text)), "\n"), err
}

func writeLines(path string, lines []string) error {
	return os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600)
}
