format: 1
device: radio

words:
  station: [stanica/nf, kanál/nm, frekvencia/nf, program/nm, predvoľba/nf, vysielanie/nn]
  tune: [naladiť/v, preladiť/v, ladiť/v, prelaďovať/v, vyladiť/v, chytiť/v]
  retune: [preladiť/v, prelaďovať/v]
  switch: [prepnúť/v, zmeniť/v, prehodiť/v, preskočiť/v, prepínať/v]
  seek: [nájsť/v, vyhľadať/v, hľadať/v, prejsť/v, skočiť/v, posunúť/v, skúsiť/v, ísť/v]
  backwards: [dozadu]
  higher: [vyššie]
  below: [nižšie]
  onto_radio: [na rádio]
  give: [dať/v, hodiť/v, šupnúť/v]
  listen: [počúvať/v, vypočuť/v, zahrať/v, prehrať/v, hrať/v, nech hrá]
  silence: [zavrieť/v, zhasnúť/v]
  playing: [hrá, naladená, je naladená, to je, počúvam]
  hertz: [megahertzov, megahertz, megahertzy, megahertza, megahercov, mhz, fm, ef em]
  filler: [o jednu, o, rozhlasový/a, rádiový/a]

slots:
  station:
    type: list
    kind: title
    ask: Ktorú stanicu?
    say: [$accusative, na $accusative, $nominative]
  frequency: {type: number, min: 87.5, max: 108, step: 0.1, ask: "Akú frekvenciu?", say: [$, na $]}

attributes:
  power: {label: Rádio, start: false}
  tuned: {label: Stanica}
  preset: {}  # its place among the stations; the car need not report it

actions:
  on:
    say:
      - on|give|listen|want radio
      - switch onto_radio
    sets: {power: true}
    reply: Zapínam rádio.
    examples: [zapni rádio, pusti mi prosím rádio, chcem počúvať rádio, prepni na rádio]
  off:
    say:
      - off|silence|done_with radio listen?
    sets: {power: false}
    reply: Vypínam rádio.
    examples: [vypni rádio, rádio vypnúť, mohol by si vypnúť to rádio]
  next:
    say:
      - put|tune|on|seek|switch|listen|want? next station radio?
      - put|tune|on|seek? next radio
      - switch|retune station radio?
      - retune radio?
      - switch radio
      - tune next
      - tune|switch|seek? station higher
    needs: {power: true}
    sets: {preset: +1, tuned: "?"}
    reply: Ladím ďalšiu stanicu.
    examples: [ďalšia stanica, prelaď, daj inú stanicu, prepni stanicu, prepni rádio]
  previous:
    say:
      - put|tune|on|seek|return|listen|want? previous|backwards station radio?
      - put|tune|on|seek|return? previous radio
      - return station radio?
      - tune previous
      - tune|switch|seek? station below
    needs: {power: true}
    sets: {preset: -1, tuned: "?"}
    reply: Ladím predchádzajúcu stanicu.
    examples: [predchádzajúca stanica, vráť sa na predošlú stanicu, o stanicu späť]
  tune:
    say:
      - tune radio? station? $station
      - on|put|listen|want|seek radio? station? $station
      - radio|station $station
      - tune radio? station? $frequency hertz?
      - put|on|listen|seek|want? radio|station|hertz $frequency station? hertz?
      - put|on|listen $frequency
    sets: {tuned: $station|$frequency, power: true}
    reply: Ladím[ {station:accusative}][ {frequency}].
    examples:
      - nalaď sto štyri celé osem: {frequency: 104.8}
      - prelaď rádio na osemdesiatdeväť tri: {frequency: 89.3}
      - frekvencia 96,6: {frequency: 96.6}
      - daj deväťdesiatštyri celé tri: {frequency: 94.3}
      - pusti rádio Vlna: {station: Vlna}
      - nalaď Európu dva: {station: Európa 2}

questions:
  is_on:
    say: state? switched radio
    answer: Rádio je {@power:zapnuté,vypnuté}.
    examples: [je rádio zapnuté]
  tuned:
    say: what_is station state? playing?
    answer: "Naladené: {@tuned}."
    examples: [aká stanica hrá]

refuse:
  - nezapínaj rádio: negated
  - nalaď stodvadsať: out_of_range
  - pusti rádio Kiss: unknown_name
  - nalaď: incomplete
  - pri rádio zapni od
  - počúvate rádio Vlna
  - v rádiu hovorili o počasí

pronounce:
  fm: [ef em]
  mhz: [megahercov]
