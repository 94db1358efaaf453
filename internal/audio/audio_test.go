package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"povel/internal/shared"
)

// sox pipes input through sox, without dither.
func sox(t *testing.T, input []byte, args string) []byte {
	t.Helper()
	cmd := exec.Command(shared.Program(t, "sox"), strings.Fields("-D -R "+args)...)
	cmd.Stdin = bytes.NewReader(input)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("sox %s: %v", args, err)
	}
	return out
}

func soxFloats(t *testing.T, input []byte, args string) []float32 {
	t.Helper()
	raw := sox(t, input, args)
	samples := make([]float32, len(raw)/4)
	if _, err := binary.Decode(raw, binary.LittleEndian, samples); err != nil {
		t.Fatal(err)
	}
	return samples
}

func wavOf(tb testing.TB, samples []float32, rate int) []byte {
	tb.Helper()
	var b bytes.Buffer
	if err := WriteWAV(&b, samples, rate); err != nil {
		tb.Fatal(err)
	}
	return b.Bytes()
}

func tone(hertz float64, rate, n int) []float32 {
	samples := make([]float32, n)
	for i := range samples {
		samples[i] = float32(0.5 * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return samples
}

func readAll(src io.Reader) ([]float32, error) {
	r, err := NewReader(src, "clip")
	if err != nil {
		return nil, err
	}
	return r.All()
}

func mustRead(t *testing.T, file []byte) []float32 {
	t.Helper()
	samples, err := readAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

func worstDifference(a, b []float32) (worst float64) {
	if len(a) != len(b) {
		return math.Inf(1)
	}
	for i := range a {
		worst = max(worst, math.Abs(float64(a[i]-b[i])))
	}
	return worst
}

func patched(file []byte, offset int, value uint32) []byte {
	file = slices.Clone(file)
	binary.LittleEndian.PutUint32(file[offset:], value)
	return file
}

func TestEncodingsAgreeWithSox(t *testing.T) {
	for _, format := range []string{
		"wav -b 8", "wav -b 16", "wav -b 24", "wav -b 32", "wav -e float -b 32", "wav -e float -b 64", "wav -e a-law",
		"wav -e mu-law", "wav -b 16 -c 2", "wav -b 24 -c 6", "flac -b 8", "flac -b 16", "flac -b 24 -c 2",
	} {
		file := sox(t, nil, "-n -r 16000 -t "+format+" - synth 1.5 sine 100-3000 whitenoise vol 0.99")
		want := soxFloats(t, file, "-t "+strings.Fields(format)[0]+" - -t f32 -c 1 -")
		if worst := worstDifference(mustRead(t, file), want); worst > 2e-7 {
			t.Errorf("%s: differs from sox by %g", format, worst)
		}
	}
}

func TestSixteenBitSamplesAreExact(t *testing.T) {
	var every []float32
	for s := math.MinInt16; s <= math.MaxInt16; s++ {
		every = append(every, float32(s)/(1<<15))
	}
	file := wavOf(t, every, 44100)
	d, err := NewDecoder(bytes.NewReader(file), "clip")
	if err != nil || d.Format.SampleRate != 44100 {
		t.Fatal(d, err)
	}
	var got []float32
	for block, err := d.Block(); err == nil; block, err = d.Block() {
		got = append(got, block.Data...)
	}
	if !slices.Equal(got, every) || !slices.Equal(soxFloats(t, file, "-t wav - -t f32 -"), every) {
		t.Error("the samples changed")
	}
}

func TestResamplingKeepsSpeechAndStopsAliases(t *testing.T) {
	for _, rate := range []int{8000, 11025, 22050, 24000, 44100, 44101, 48000, 96000} {
		for _, hertz := range []float64{100, 1000, 3500, 7100, 8050, 10000} {
			if hertz > 0.45*float64(rate) {
				continue
			}
			got, want := mustRead(t, wavOf(t, tone(hertz, rate, rate), rate)), tone(hertz, Rate, Rate)
			if hertz > Rate/2 {
				clear(want)
			}
			if len(got) != Rate {
				t.Fatalf("a second at %d Hz gave %d samples", rate, len(got))
			}
			if worst := worstDifference(got[200:Rate-200], want[200:Rate-200]); worst > 6e-4 {
				t.Errorf("%g Hz at a rate of %d: off by %g", hertz, rate, worst)
			}
		}
	}
}

func TestResamplingAgreesWithSox(t *testing.T) {
	for _, rate := range []int{8000, 24000, 44100} {
		file := sox(t, nil, "-n -r "+strconv.Itoa(rate)+" -b 16 -c 2 -t flac - synth 1 sine 50-3400 sine 300 vol 0.5 fade 0.1 1 0.1")
		if worst := worstDifference(mustRead(t, file), soxFloats(t, file, "-t flac - -t f32 -c 1 -r 16000 -")); worst > 2e-4 {
			t.Errorf("%d Hz: differs from sox by %g", rate, worst)
		}
	}
}

func TestHeadersAndPipesDoNotChangeSamples(t *testing.T) {
	file := wavOf(t, tone(440, 22050, 3000), 22050)
	want := mustRead(t, file)
	const chunk = "LIST\x03\x00\x00\x00abc\x00"
	ds64 := "ds64\x10\x00\x00\x00" + "\x00\x00\x00\x00\x00\x00\x00\x00" + "\x70\x17\x00\x00\x00\x00\x00\x00"
	for name, variant := range map[string][]byte{
		"size 0":      patched(file, 40, 0),
		"size 2^31":   patched(file, 40, 0x7ffff000),
		"size 2^32":   patched(file, 40, 0xffffffff),
		"more chunks": slices.Concat(file[:36], []byte(chunk), file[36:], []byte(chunk)),
		"RF64":        slices.Concat([]byte("RF64"), file[4:12], []byte(ds64), patched(file, 40, 0xffffffff)[12:], []byte(chunk)),
	} {
		got, err := readAll(iotest.OneByteReader(bytes.NewReader(variant)))
		if err != nil || worstDifference(got, want) > 1e-6 {
			t.Errorf("%s: off by %g, %v", name, worstDifference(got, want), err)
		}
	}
}

func TestLengthIsThatOfTheSound(t *testing.T) {
	want := mustRead(t, wavOf(t, tone(440, Rate, 5<<20), Rate))
	if got := mustRead(t, patched(wavOf(t, want, Rate), 40, 0)); len(want) != 5<<20 || !slices.Equal(got, want) {
		t.Errorf("got %d samples with a length in the header, and %d without", len(want), len(got))
	}
	want = want[:9000]
	flac := sox(t, wavOf(t, want, Rate), "-t wav - -t flac -")
	for name, file := range map[string][]byte{
		"a FLAC header that counts too few": patched(flac, 22, 1<<24),
		"a tag after FLAC":                  append(patched(flac, 22, 0x28230000), "TAG"...),
		"zeros after WAV":                   append(wavOf(t, want, Rate), make([]byte, 999)...),
		"a tag after WAV":                   append(wavOf(t, want, Rate), "ID3\x03"+strings.Repeat("\x01", 999)...),
	} {
		if got, err := readAll(bytes.NewReader(file)); !slices.Equal(got, want) {
			t.Errorf("%s: got %d samples, %v", name, len(got), err)
		}
	}
}

func TestOtherInputIsRefusedByName(t *testing.T) {
	wav := wavOf(t, tone(440, Rate, 9000), Rate)
	flac := sox(t, wav, "-t wav - -t flac -")
	float := sox(t, wav, "-t wav - -e float -t wav -")
	for _, c := range []struct {
		want string
		file []byte
	}{
		{"is empty", nil},
		{"no samples", wavOf(t, nil, Rate)},
		{"no samples", append(wavOf(t, nil, Rate), "LIST\x04\x00\x00\x00INFO"...)},
		{"truncated", wav[:30]},
		{"truncated", wav[:5000]},
		{"truncated", flac[:len(flac)-100]},
		{"FLAC file is damaged", append(slices.Clone(flac[:len(flac)-1]), ^flac[len(flac)-1])},
		{"more sound follows", patched(wav, 40, 1000)},
		{"a second WAV file", slices.Concat(wav, wav)},
		{"longer than 2 hours", patched(wav, 40, 1<<30)},
		{"NaN", patched(float, len(float)-4, 0x7fc00000)},
		{"scale the recording", patched(float, len(float)-4, math.Float32bits(9000))},
		{"sample rate of 0 Hz", patched(wav, 24, 0)},
		{"0 channels", patched(wav, 20, tagPCM)},
		{"ADPCM", sox(t, wav, "-t wav - -e ima-adpcm -t wav -")},
		{"Sun AU", sox(t, wav, "-t wav - -t au -")},
		{"Ogg", []byte("OggS\x00\x02")},
		{"MP3", []byte("ID3\x04\x00\x00\x00\x00\x00\x01x\xff\xfb")},
		{"not a WAV or FLAC", wav[44:]},
	} {
		if _, err := readAll(bytes.NewReader(c.file)); err == nil || !strings.HasPrefix(err.Error(), "clip: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestMixGivesTheRatioWithinTheBand(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := &Noise{tone(60, Rate, 5*Rate)} // rumble, which must not count
	for i := range noise.samples {
		noise.samples[i] += float32(random.NormFloat64() / 8)
	}
	speech := tone(1000, Rate, 2*Rate)
	for i := range speech {
		speech[i] /= 10
	}
	mixed := noise.Mix(speech, 5, "a")
	if !slices.Equal(mixed, noise.Mix(speech, 5, "a")) || slices.Equal(mixed, noise.Mix(speech, 5, "b")) {
		t.Error("the key alone should pick the noise")
	}
	for i := range mixed {
		mixed[i] -= speech[i]
	}
	power := func(samples []float32) (sum float64) {
		for _, x := range soxFloats(t, wavOf(t, samples, Rate), "-t wav - -t f32 - sinc -t 20 300-3400") {
			sum += float64(x * x)
		}
		return sum
	}
	if snr := 10 * math.Log10(power(speech)/power(mixed)); math.Abs(snr-5) > 0.05 {
		t.Errorf("sox measures %.2f dB, want 5", snr)
	}
	if loud := noise.Mix(tone(1000, Rate, 6*Rate), -20, "a"); max(slices.Max(loud), -slices.Min(loud)) != 1 {
		t.Error("a loud mix should be turned down to full scale")
	}
}

func FuzzReader(f *testing.F) {
	f.Add(wavOf(f, tone(440, Rate, 20), 8000))
	f.Add([]byte("\x66\x4c\x61\x43\x80\x00\x00\x22\x10\x00\x10\x00\x00\x00\x45\x00\x00\x45\x03\xe8\x02\xf0\x00\x00\x00\x20\x6e\x18\xd4\x36" +
		"\x93\x36\xa6\x1d\x88\x55\x8c\xda\x17\xac\x9e\xff\xff\xf8\x65\x88\x00\x1f\xa3\x16\x01\x89\x0f\x3e\x1e\xb3\x06\x45\x1b\x88" +
		"\x78\xf1\xec\xd7\x84\xdd\x5e\x6a\x52\x51\xee\xb9\xa3\x97\x25\x7e\x75\xce\x44\xf6\x3c\x45\xf6\x0a\xfc\xa9\xd9\xa7\x75\x84" +
		"\x17\xab\xe9\x9c\x51\x71\xf2\x80\x59\x31\x00\x02\xa6\x79\xbe\x67\x49\x95\x53\xe6\x8c"))
	f.Fuzz(func(t *testing.T, file []byte) {
		r, err := NewReader(bytes.NewReader(file), "clip")
		for i := 0; err == nil && i < 20; i++ {
			var samples []float32
			samples, err = r.Next()
			if slices.ContainsFunc(samples, func(x float32) bool { return !(x >= -1 && x <= 1) }) {
				t.Fatal("a sample is out of range")
			}
		}
		if err != nil && !errors.Is(err, io.EOF) && !strings.HasPrefix(err.Error(), "clip: ") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
