format: 1
device: volume

words:
  volume: [hlasitosť/nf, zvuk/nm, volume, reproduktor/nm, reprák/nm, audio, hlas]
  louder: [hlasnejšie, hlasitejšie, hlasnejší/a, viac nahlas, nahlas]
  quieter: [tichšie, potichšie, tichší/a, menej nahlas, menej hlasno, potichu, nie tak nahlas, nie tak hlasno]
  amplify: [zosilniť/v, pridať/v, zhlasiť/v, zhlasniť/v, zosilnieť/v, zosíliť/v, zosilňovať/v, pridávať/v, ohuliť/v, vypeckovať/v,
            osoliť/v, prihlasiť/v]
  soften: [stíšiť/v, stlmiť/v, ubrať/v, zoslabiť/v, stišovať/v, utíšiť/v, pritlmiť/v, uberať/v, tlmiť/v]
  play: [hrať/v, nech hrá]
  add: [pridať/v, prihodiť/v]
  subtract: [ubrať/v]
  completely: [úplne, celkom, nadobro]
  mute: [ticho, umlčať/v, bez zvuku, potichu bez zvuku, buď ticho, mute, mjutnúť/v, stlmenie/nn, stíšenie/nn, zmĺknuť/v, mlč, stlmiť/v všetko]
  muting: [stlmenie/nn, stíšenie/nn, mute, ticho]
  restore: [obnoviť/v, vrátiť/v, odtlmiť/v]
  unmute: [odtlmiť/v, odmjutovať/v]
  back: [späť, naspäť]
  loud: [nahlas, hlasno, hlasný/a, hlasitý/a, prihlasno, prihlasný/a, hlučný/a]
  quiet: [potichu, ticho, tichý/a, slabo, pritichý/a]
  is: [je, hrá, je to, to je, ide, hrá to, to hrá]
  blares: [reve, hučí, kričí, vrieska, bolia ma uši, ohluchnem]
  inaudible: [nepočujem, nič nepočujem, nepočuť, nie je počuť, slabo počujem, zle počujem, ledva počujem, skoro nepočujem, takmer nepočujem,
              skoro nič nepočujem, nie je to počuť, ledva to počujem, slabo to počujem, vôbec nepočujem, vôbec to nepočujem, slabo to počuť,
              zle to počuť, nič nie je počuť, skoro nepočuť, nič nepočuť]
  filler: [úroveň, úrovne, hodnotu, percent, percentá, percento, stupeň, stupne, stupňov, dielik/nm, bodov, body, o krok, kroky, krokov,
           presne, úplné, všetky, čiarky, čiarok, asi, približne]

slots:
  level:
    type: number
    min: 0
    max: 100
    ask: Na koľko?
    say: [na $, $]
    values:
      100: [na maximum, naplno, na plno, na plné pecky, maximálny/a, na max, najhlasnejšie]
      50: [na polovicu, polovičný/a]
      0: [na minimum, nulový/a]
  full:
    as: level
    type: number
    min: 0
    max: 100
    ask: Na koľko?
    say: [na $ percent]
    values: {100: [naplno, na maximum, na plné pecky]}
  target: {as: level, type: number, min: 0, max: 100, ask: "Na koľko?", say: [na $], values: {0: [na minimum], 50: [na polovicu]}}
  by: {type: number, min: 0.5, max: 100, step: 0.5, ask: "O koľko?", say: [o $]}
  amount: {as: by, type: number, min: 0.5, max: 100, step: 0.5}

attributes:
  level: {label: Hlasitosť, start: 30, min: 0, max: 100, vss: Vehicle.Cabin.Infotainment.Media.Volume}
  muted: {label: Stlmenie, start: false}

actions:
  set:
    say:
      - put|on? volume radio|music? $level
      - raise|lower|soften|amplify volume radio|music? $target
      - raise|lower|soften|amplify volume $full
      - soften|amplify radio|music|song? $target
      - raise|lower $target
      - put|on? radio|music $full
    sets: {level: $level}
    reply: Hlasitosť {level}.
    examples:
      - nastav hlasitosť na dvadsaťpäť: {level: 25}
      - hlasitosť na nulu: {level: 0}
      - zníž na desať: {level: 10}
      - stíš rádio na pätnásť percent: {level: 15}
      - daj zvuk naplno: {level: 100}
  up:
    say:
      - raise|amplify volume radio|music|song? more? $by?
      - put|on|play? louder volume? radio|music|song? $by?
      - amplify radio|music|song? more|louder? $by?
      - put? volume more radio|music? $by?
      - raise radio|music $by?
      - put radio|music more $by?
      - raise $by
      - add volume|radio|music? $amount
    complaints:
      - inaudible radio|music|song? too?
      - is too quiet radio|music|song|volume?
      - radio|music|song|volume is quiet
    needs: {muted: false}
    sets: {level: +$by|5}
    reply: Zosilňujem[ o {by}].
    examples:
      - hlasnejšie
      - daj to rádio trochu hlasnejšie
      - zvýš hlasitosť o päť: {by: 5}
      - zosilni o dva stupne: {by: 2}
      - nič nepočujem
  down:
    say:
      - lower|soften volume radio|music|song? less? $by?
      - put|on|play? quieter volume? radio|music|song? $by?
      - soften radio|music|song? less|quieter? $by?
      - put? volume less radio|music? $by?
      - lower radio|music $by?
      - put radio|music less $by?
      - lower $by
      - subtract volume|radio|music? $amount
    complaints:
      - is? too loud radio|music|song|volume?
      - radio|music|song|volume is loud
      - too? blares radio|music|song?
    sets: {level: -$by|5}
    reply: Stišujem[ o {by}].
    examples:
      - stíš to
      - stlm hudbu
      - zníž o desať: {by: 10}
      - uber hlasitosti päť: {by: 5}
      - je to príliš nahlas
      - stíš to, lebo telefonujem s kolegom
  mute:
    say:
      - off volume radio|music?
      - put|on? mute volume|radio|music?
      - soften completely volume|radio|music?
    sets: {muted: true}
    reply: Vypínam zvuk.
    examples: [vypni zvuk, ticho, úplne to stíš]
  unmute:
    say:
      - on|restore volume back? radio|music?
      - off muting volume?
      - put? volume back
      - unmute
    sets: {muted: false}
    reply: Zapínam zvuk.
    examples: [zapni zvuk, zruš stlmenie, vráť zvuk späť]

questions:
  level:
    say: what_is volume state?
    answer: Hlasitosť je {@level}.
    examples: [aká je hlasitosť]

refuse:
  - hlasitosť na stodvadsať: out_of_range
  - hlasitosť na mínus dvadsať: out_of_range
  - nastav hlasitosť: incomplete
  - nezvyšuj hlasitosť: negated
  - hovor hlasnejšie
  - pridaj sa k nám
  - zníž rýchlosť na päťdesiat

pronounce:
  volume: [voljúm, volume]
  mute: [mjút]
