package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"povel/asr"
	"povel/internal/audio"
)

const sphinxModels = "/usr/share/pocketsphinx/model/en-us/"

func init() {
	benchmarks = append(benchmarks, benchmark{"recognize", benchRecognize})
}

// benchRecognize times Slovak commands, with the stock lists and with long ones.
// No peer has a Slovak model, so the yardstick is PocketSphinx on English, per second of audio.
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
	baseline, err := pocketSphinxSpeed(b)
	if err != nil {
		b.note("recognize: PocketSphinx skipped: %v", err)
	}
	for _, lists := range []struct{ name, dir string }{{"short lists", dir + "/lists"}, {"2,000 contacts, 2,700 towns", long}} {
		args := []string{"recognize", "--json", "--lists", lists.dir}
		if _, err := b.compare("first result, "+lists.name, b.povel(append(args, files[0])...)); err != nil {
			return err
		}
		task := "commands, " + lists.name
		speed, err := timePerSecond(b, task, b.povel(append(args, files...)...), files)
		if err != nil {
			return err
		}
		if baseline > 0 {
			b.note("%s: PocketSphinx takes %.1f times as much", task, baseline/speed)
		}
	}
	return nil
}

// timePerSecond adds c to the table, and returns its CPU time for a second of the files' audio.
func timePerSecond(b *bench, task string, c command, files []string) (float64, error) {
	seconds := 0.0
	for _, file := range files {
		samples, err := audio.ReadFile(file)
		if err != nil {
			return 0, err
		}
		seconds += float64(len(samples)) / asr.SampleRate
	}
	results, err := b.compare(task, c)
	if err != nil {
		return 0, err
	}
	speed := results[0].cpu.Seconds() / seconds
	b.note("%s: %s takes %.4f CPU s for each of %.0f s of audio", task, c.name, speed, seconds)
	return speed, nil
}

func pocketSphinxSpeed(b *bench) (float64, error) {
	dir, err := sharedData("julius")
	if err != nil {
		return 0, err
	}
	files, err := readLines(dir + "/an4/bigram.list")
	if err != nil {
		return 0, err
	}
	for i := range files {
		files[i] = filepath.Join(dir, files[i])
	}
	if err := writeLines(b.scratch("an4.ctl"), files); err != nil {
		return 0, err
	}
	peer := installed("PocketSphinx", "pocketsphinx_batch", "-hmm", sphinxModels+"en-us",
		"-lm", dir+"/an4/an4.2gram.arpa", "-dict", dir+"/an4/an4.dic",
		"-ctl", "an4.ctl", "-cepext", "", "-adcin", "yes", "-adchdr", "44", "-hyp", "an4.hyp")
	if peer.lacks != nil {
		return 0, peer.lacks
	}
	speed, err := timePerSecond(b, "AN4 bigram", peer, files)
	if err != nil {
		return 0, err
	}
	// It exits with 0 even if it could read no file.
	if heard, err := readLines(b.scratch("an4.hyp")); err != nil || len(heard) != len(files) {
		return 0, fmt.Errorf("it gave %d results for %d files", len(heard), len(files))
	}
	return speed, nil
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
