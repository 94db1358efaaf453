// Package jconf reads Julius' command line and jconf files.
package jconf

import (
	"golang.org/x/text/encoding"

	"povel/internal/julius/adinnet"
	"povel/internal/julius/dnn"
	"povel/internal/julius/module"
)

// An Input is a source of utterances.
type Input int

// The sources that -input names.
const (
	FeatureFiles Input = iota
	ScoreFiles
	AudioFiles
	Stdin
	Adinnet
	Microphone
)

// A Config is a whole set-up.
type Config struct {
	Help, Version bool // print that and do nothing else

	Searches []*Search

	Input      Input
	FileList   string
	AudioPort  int
	Realtime   bool // normalise features as they come, not over the whole utterance
	Gain       float64
	AnyKind    bool // take feature files of any kind that has the right size
	CutSilence bool
	Cut        Cut
	// RejectShort and RejectLong are in milliseconds; RejectLong is off if negative.
	RejectShort, RejectLong int

	Module     bool
	ModulePort int
	Bind       string // the address that listeners bind
	Fields     string // -outcode
	Unescaped  bool

	Quiet, NoLog, SeparateScore, OutFile bool
	LogFile, ScoreFile, RecordDir        string
	From, To                             encoding.Encoding // output is converted if To is set
}

// Cut holds the settings that find speech in a stream.
type Cut struct {
	Level, Crossings       int // amplitude, and zero crossings above it in a second
	HeadMargin, TailMargin int // milliseconds
	Chunk                  int // samples
}

// An Acoustic is one -AM section.
type Acoustic struct {
	Name              string
	HMMs, List        string
	ShortPause        string
	ShortPausePenalty float64
	TiedTop           int // 0 for the default
	Network           *dnn.Config

	HTKConfig string
	// Analysis holds options for mfcc.Config.Set, each with its arguments.
	Analysis [][]string

	Noise, MeanFrom, MeanTo string
}

// A Language is one -LM section.
type Language struct {
	Name string

	Dictionary                string
	MoreDictionaries, Entries []string
	SkipBadWords, ShortPauses bool

	Forward, Backward, Binary string
	Head, Tail, Unknown       string
	PauseWord                 bool
	PauseEntry                string

	Grammars  []Grammar
	NoGrammar bool // start without one and wait for a client to send it
	dfa       string

	WordLists                       []string
	WordHead, WordTail, WordContext string
}

// A Grammar names the two files of a compiled grammar.
type Grammar struct{ DFA, Dictionary string }

// IsNGram reports whether the section names an n-gram.
func (l *Language) IsNGram() bool { return l.Forward != "" || l.Backward != "" || l.Binary != "" }

// A Search is one -SR section: a recognition process.
type Search struct {
	ID       int
	Name     string
	Acoustic *Acoustic
	Language *Language
	Inactive bool

	// Weights and Penalties are for Julius' two passes; a nil weight is the model's default.
	Weights            [2]*Weight
	Penalties          [2]float64
	TransparentPenalty float64
	FirstPassOnly      bool
	Fallback           bool
	NoCrossWord        bool
	EachGrammar        bool
	Found, Output      int // sentences to find and to print
	ConfidenceAlpha    float64

	AlignWords, AlignPhones, AlignStates bool
	Progress                             bool
	ProgressInterval                     int // milliseconds
}

// A Weight scales an n-gram's scores and adds a penalty for each word.
type Weight struct{ Scale, Penalty float64 }

const defaultName = "_default"

func newConfig() *Config {
	return &Config{
		AudioPort: adinnet.DefaultPort, ModulePort: module.DefaultPort, Bind: "127.0.0.1", Fields: module.DefaultFields,
		Gain: 1, RejectLong: -1,
		Cut: Cut{Level: 2000, Crossings: 60, HeadMargin: 300, TailMargin: 400, Chunk: 1000},
	}
}

func newAcoustic(name string) *Acoustic {
	return &Acoustic{Name: name, ShortPause: "sp", ShortPausePenalty: -1}
}

func newLanguage(name string) *Language {
	return &Language{Name: name, Head: "<s>", Tail: "</s>", PauseEntry: "<UNK> [sp] sp sp", WordHead: "silB", WordTail: "silE"}
}

func newSearch(name string, a *Acoustic, l *Language) *Search {
	return &Search{Name: name, Acoustic: a, Language: l, Found: 1, Output: 1, ConfidenceAlpha: 0.05, ProgressInterval: 300}
}
