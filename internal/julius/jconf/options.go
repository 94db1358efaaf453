package jconf

// Support says what Povel does with an option.
type Support string

// The kinds of support.
const (
	Followed Support = "followed"
	Accepted Support = "accepted" // it tunes Julius' own search or log, or turns off what is refused
	Refused  Support = "refused"
)

// An Option is one of Julius' options, or several that take the same arguments to one end.
type Option struct {
	Names   string // separated by spaces
	Args    string
	Meaning string
	Support Support
	set     func(*parser)
}

func follow(names, args, meaning string, set func(*parser)) Option {
	return Option{names, args, meaning, Followed, set}
}

func accept(names, args, meaning string) Option { return Option{names, args, meaning, Accepted, nil} }
func refuse(names, args, meaning string) Option { return Option{names, args, meaning, Refused, nil} }

// Options lists every option of Julius 4.6, and -bind, which is Povel's own.
func Options() []Option {
	return []Option{
		follow("-C", "FILE", "read a jconf file", func(p *parser) { p.include(p.path(), readTokens) }),
		follow("-help --help", "", "list the options", func(p *parser) { p.Help = true }),
		follow("-version --version -setting --setting", "", "print the version", func(p *parser) { p.Version = true }),
		follow("-AM [AM]", "NAME", "open an acoustic model's section", (*parser).openAcoustic),
		follow("-LM [LM]", "NAME", "open a language model's section", (*parser).openLanguage),
		follow("-SR [SR]", "NAME AM LM", "open a recognition process's section", (*parser).openSearch),
		follow("-active -inactive", "", "whether the process runs from the start", func(p *parser) { p.sr.Inactive = p.name == "-inactive" }),

		follow("-input", "SOURCE", "rawfile, mfcfile, outprob, stdin, adinnet or mic; vecnet and netaudio are refused", (*parser).input),
		follow("-filelist", "FILE", "the input files, one a line", func(p *parser) { p.FileList = p.path() }),
		follow("-notypecheck", "", "take feature files of any kind", func(p *parser) { p.AnyKind = true }),
		follow("-adport", "PORT", "where adinnet listens", func(p *parser) { p.AudioPort = p.port() }),
		follow("-realtime -norealtime", "", "decode and normalise as audio comes, or after it", func(p *parser) { p.realtime = new(p.on()) }),
		follow("-force_realtime", "on/off", "the same", func(p *parser) { p.realtime = new(p.choice("on", "off") == "on") }),
		follow("-lvscale", "FACTOR", "scale the samples", func(p *parser) { p.Gain = p.number() }),
		follow("-cutsilence -nocutsilence -pausesegment -nopausesegment", "", "cut the input at silences", func(p *parser) { p.cut = new(p.on()) }),
		follow("-lv", "LEVEL", "the amplitude of speech", func(p *parser) { p.Cut.Level = p.whole(0, 32767) }),
		follow("-zc", "COUNT", "its zero crossings in a second", func(p *parser) { p.Cut.Crossings = p.whole(0, 10_000) }),
		follow("-headmargin", "MS", "audio kept before speech", func(p *parser) { p.Cut.HeadMargin = p.whole(1, 60_000) }),
		follow("-tailmargin", "MS", "audio kept after speech", func(p *parser) { p.Cut.TailMargin = p.whole(0, 60_000) }),
		follow("-chunksize", "SAMPLES", "how often speech is looked for", func(p *parser) { p.Cut.Chunk = p.whole(1, 320_000) }),
		follow("-rejectshort", "MS", "reject shorter input", func(p *parser) { p.RejectShort = p.milliseconds() }),
		follow("-rejectlong", "MS", "reject longer input", func(p *parser) { p.RejectLong = p.milliseconds() }),
		follow("-record", "DIR", "save each utterance as a WAV file", func(p *parser) { p.RecordDir = p.text() }),

		follow("-h", "FILE", "hmmdefs or binhmm", func(p *parser) { p.am.HMMs = p.path() }),
		follow("-hlist", "FILE", "the HMM list, text or binary", func(p *parser) { p.am.List = p.path() }),
		follow("-dnnconf", "FILE", "a network that scores the states", (*parser).network),
		follow("-spmodel -sp", "NAME", "the short pause's model", func(p *parser) { p.am.ShortPause = p.text() }),
		follow("-iwsppenalty", "SCORE", "its penalty between words", func(p *parser) { p.am.ShortPausePenalty = p.number() }),
		follow("-tmix", "[N]", "the Gaussians of a codebook that count", (*parser).tiedTop),
		follow("-no_ccd -force_ccd", "", "triphone contexts across words", func(p *parser) { p.sr.NoCrossWord = !p.on() }),

		follow("-htkconf", "FILE", "analysis settings from HTK", func(p *parser) { p.am.HTKConfig = p.path() }),
		follow("-smpFreq -smpPeriod -fsize -fshift", "N", "sample rate and frames", (*parser).analysis),
		follow("-preemph -fbank -ceplif -delwin -accwin -escale -silfloor", "N", "cepstra, deltas and energy", (*parser).analysis),
		follow("-lofreq -lopass -hifreq -hipass", "HZ", "the filterbank's edges", (*parser).analysis),
		follow("-rawe -norawe -enormal -noenormal -usepower -nousepower", "", "energy and spectrum", (*parser).analysis),
		follow("-zmean -nozmean -zmeanframe -nozmeanframe -nostrip", "", "DC offset and runs of zeros", (*parser).analysis),
		follow("-vtln", "ALPHA LOW HIGH", "warp frequencies", (*parser).analysis),
		follow("-novtln", "", "do not", func(p *parser) { p.am.Analysis = append(p.am.Analysis, []string{"-vtln", "1", "0", "0"}) }),
		follow("-sscalc", "", "subtract the spectrum of each file's start", func(p *parser) { p.am.Noise = ""; p.analysis() }),
		follow("-ssload", "FILE", "subtract a stored spectrum", (*parser).noise),
		follow("-sscalclen -ssalpha -ssfloor", "N", "how", (*parser).analysis),
		follow("-cvn -nocvn -cmnstatic -cvnstatic -cmnupdate -cmnnoupdate", "", "mean and variance normalisation", (*parser).analysis),
		follow("-cmnmapweight", "FRAMES", "the weight of the prior mean", (*parser).analysis),
		follow("-cmnload", "FILE", "read that mean", func(p *parser) { p.am.MeanFrom = p.path() }),
		follow("-cmnsave", "FILE", "save it after each live utterance", func(p *parser) { p.am.MeanTo = p.path() }),

		follow("-v", "FILE", "the dictionary", func(p *parser) { p.lm.Dictionary = p.path() }),
		follow("-adddict", "FILE", "a further dictionary", func(p *parser) { p.lm.MoreDictionaries = append(p.lm.MoreDictionaries, p.path()) }),
		follow("-addentry", "LINE", "a further entry", func(p *parser) { p.lm.Entries = append(p.lm.Entries, p.text()) }),
		follow("-forcedict", "", "skip entries that the model cannot say", func(p *parser) { p.lm.SkipBadWords = true }),
		follow("-iwsp", "", "allow a short pause after each word", func(p *parser) { p.lm.ShortPauses = true }),
		follow("-nlr", "FILE", "a forward ARPA n-gram", func(p *parser) { p.lm.Forward, p.lm.Binary = p.path(), "" }),
		follow("-nrl", "FILE", "a backward ARPA n-gram", func(p *parser) { p.lm.Backward, p.lm.Binary = p.path(), "" }),
		follow("-d", "FILE", "a bingram", func(p *parser) { p.lm.Binary, p.lm.Forward, p.lm.Backward = p.path(), "", "" }),
		follow("-silhead", "WORD", "the word that opens a sentence", func(p *parser) { p.lm.Head = p.text() }),
		follow("-siltail", "WORD", "the word that closes it", func(p *parser) { p.lm.Tail = p.text() }),
		follow("-mapunk", "WORD", "the n-gram's unknown word", func(p *parser) { p.lm.Unknown = p.text() }),
		follow("-iwspword", "", "add a pause word", func(p *parser) { p.lm.PauseWord = true }),
		follow("-iwspentry", "LINE", "its entry", func(p *parser) { p.lm.PauseEntry = p.text() }),
		follow("-gram", "PREFIX,...", "grammars", func(p *parser) { p.grammars(p.paths()) }),
		follow("-gramlist", "FILE", "grammars, one a line", func(p *parser) { p.grammars(p.listed()) }),
		follow("-dfa", "FILE", "a grammar whose words -v gives", func(p *parser) { p.lm.dfa = p.path() }),
		follow("-nogram", "", "forget the grammars so far", (*parser).forgetGrammars),
		follow("-w", "FILE,...", "word lists", func(p *parser) { p.lm.WordLists = append(p.lm.WordLists, p.paths()...) }),
		follow("-wlist", "FILE", "word lists, one a line", func(p *parser) { p.lm.WordLists = append(p.lm.WordLists, p.listed()...) }),
		follow("-wsil", "HEAD TAIL CONTEXT", "the silences around such a word", (*parser).wordSilences),

		follow("-lmp2", "WEIGHT PENALTY", "the n-gram's weight", func(p *parser) { p.sr.Weights[1] = p.weight() }),
		follow("-lmp", "WEIGHT PENALTY", "the same under -1pass", func(p *parser) { p.sr.Weights[0] = p.weight() }),
		follow("-penalty2", "SCORE", "a grammar's word penalty", func(p *parser) { p.sr.Penalties[1] = p.number() }),
		follow("-penalty1", "SCORE", "the same under -1pass", func(p *parser) { p.sr.Penalties[0] = p.number() }),
		follow("-transp", "SCORE", "a transparent word's penalty", func(p *parser) { p.sr.TransparentPenalty = p.number() }),
		follow("-1pass", "", "use the first pass's weights and n-gram", func(p *parser) { p.sr.FirstPassOnly = true }),
		follow("-fallback1pass", "", "print the best unfinished sentence if none is whole", func(p *parser) { p.sr.Fallback = true }),
		follow("-multigramout -nomultigramout", "", "a result for each grammar", func(p *parser) { p.sr.EachGrammar = p.on() }),
		follow("-n", "COUNT", "sentences to find", func(p *parser) { p.sr.Found = p.whole(1, maxSentences) }),
		follow("-output", "COUNT", "sentences to print", func(p *parser) { p.sr.Output = p.whole(1, maxSentences) }),
		follow("-cmalpha", "FACTOR", "the sharpness of confidences", func(p *parser) { p.sr.ConfidenceAlpha = p.number() }),

		follow("-walign", "", "align words", func(p *parser) { p.sr.AlignWords = true }),
		follow("-palign", "", "align phones", func(p *parser) { p.sr.AlignPhones = true }),
		follow("-salign", "", "align states", func(p *parser) { p.sr.AlignStates = true }),
		follow("-progout", "", "show the words heard so far", func(p *parser) { p.sr.Progress = true }),
		follow("-proginterval", "MS", "how often", func(p *parser) { p.sr.ProgressInterval = p.milliseconds() }),
		follow("-quiet -debug", "", "print only the words, or everything", func(p *parser) { p.Quiet = p.name == "-quiet" }),
		follow("-demo", "", "-quiet -progout", func(p *parser) { p.Quiet, p.sr.Progress = true, true }),
		follow("-separatescore", "", "print both parts of a score", func(p *parser) { p.SeparateScore = true }),
		follow("-outfile", "", "save each file's result beside it, as .out", func(p *parser) { p.OutFile = true }),
		follow("-outprobout", "FILE", "save the state scores", func(p *parser) { p.ScoreFile = p.path() }),
		follow("-logfile", "FILE", "write the log there", func(p *parser) { p.LogFile = p.text() }),
		follow("-nolog", "", "write no log", func(p *parser) { p.NoLog = true }),
		follow("-charconv", "FROM TO", "convert the output's character set", func(p *parser) { p.From, p.To = p.encoding(), p.encoding() }),
		follow("-nocharconv", "", "do not", func(p *parser) { p.From, p.To = nil, nil }),
		follow("-module", "[PORT]", "serve the module protocol", (*parser).module),
		follow("-outcode", "LETTERS", "what its results hold", func(p *parser) { p.Fields = p.text() }),
		follow("-noxmlescape", "", "do not escape them", func(p *parser) { p.Unescaped = true }),
		follow("-bind", "ADDRESS", "listen there, not on 127.0.0.1 (Povel's own)", func(p *parser) { p.Bind = p.text() }),

		accept("-b -bs -b2 -bw -wb -sb -s -m -lookuprange -nlimit", "N", "beams and stacks"),
		accept("-cmthres -cmthres2", "N", "pruning by confidence"),
		accept("-iwcache -sepnum -discount", "N", "caches and the lexicon tree"),
		accept("-looktrellis -oldtree -oldiwcd -multipath", "", "ways to search"),
		{"-iwcd1", "max/avg/best N", "how the first pass guesses at contexts", Accepted, (*parser).skipContextMethod},
		accept("-gprune", "METHOD", "Gaussian pruning"),
		accept("-gshmm -hgs", "FILE", "Gaussian selection"),
		accept("-gsnum -booknum", "N", "states that it keeps"),
		accept("-GLOBAL -sectioncheck -nosectioncheck", "", "where options may stand"),
		accept("-callbackdebug", "", "Julius' own log"),
		accept("-kanji", "CHARSET", "has no effect in Julius 4.6 either"),
		accept("-nolattice -noconfnet -nombr -graphsearchdelay -nographsearchdelay", "", "idle without a refused option"),
		accept("-graphrange -graphcut -graphboundloop -spdur -spmargin -spdelay -pausemodels "+
			"-gmmnum -gmmmargin -gmmup -gmmdown -NA", "VALUE", "the same"),
		accept("-mbr_weight -fvad_param", "A B", "the same"),

		refuse("-graphout -lattice -confnet", "", "word graphs and confusion networks"),
		refuse("-mbr -mbr_wwer", "", "minimum Bayes risk decoding"),
		refuse("-spsegment", "", "cutting at recognised pauses"),
		refuse("-gmm -gmmreject", "VALUE", "rejection by mixture models"),
		refuse("-AM_GMM [AM_GMM]", "", "a section for rejection by mixture models"),
		refuse("-powerthres", "LEVEL", "rejection by power"),
		refuse("-fvad", "MODE", "WebRTC's voice detector"),
		refuse("-48", "", "recording at 48 kHz"),
		refuse("-wed", "SCORE FRAMES", "deciding on a word early"),
		refuse("-userlm", "", "a language model in C"),
		refuse("-plugindir", "DIR", "plug-ins"),
		refuse("-check", "WHAT", "Julius' debugging prompts"),
	}
}
