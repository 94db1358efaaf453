format: 1
device: media

words:
  play: [prehrať/v, hrať/v, zahrať/v, prehrávať/v, počúvať/v, vypočuť/v, nech hrá]
  resume: [pokračovať/v, obnoviť/v, odpauzovať/v, hrať/v ďalej, prehrávať/v ďalej, zrušiť/v pauzu, pustiť/v to ďalej]
  start: [pustiť/v, prehrať/v, hrať/v, zahrať/v, plej, začať/v prehrávať]
  give: [dať/v, hodiť/v, šupnúť/v, prepnúť/v na]
  pause: [pauza/nf, pozastaviť/v, zapauzovať/v, pauznúť/v, prerušiť/v, pauzovať/v]
  stop_it: [zastaviť/v to, stopnúť/v to, stopnúť/v, prestať/v hrať, prestať/v prehrávať]
  skip: [preskočiť/v, preskakovať/v, vynechať/v, skipnúť/v]
  move: [posunúť/v, prejsť/v, skočiť/v, pretočiť/v, ísť/v, preskočiť/v]
  change: [prepnúť/v, zmeniť/v, prehodiť/v]
  earlier: [predchádzajúci/a, predošlý/a, o jednu späť, o jednu naspäť, o jednu dozadu]
  another: [ďalší/a, nasledujúci/a, iný/a, niečo iné]
  backwards: [dozadu]
  random: [náhodný/a, náhodne, napreskáčku, na preskáčku, miešanie/nn, premiešanie/nn, zamiešanie/nn, shuffle, pomiešane, náhodný/a výber/nm]
  mix: [zamiešať/v, premiešať/v, pomiešať/v, miešať/v, poprehadzovať/v, zmiešať/v]
  list: [poradie/nn, playlist/nm, zoznam/nm, album/nm, režim/nm]
  playlist: [playlist/nm]
  filler: [o jednu, o, moju, moje, môjho, cez, zdroj, zvuk, zvuku, na cestu, jednu, môj]

slots:
  source:
    type: choice
    values:
      usb: [usb, usb kľúč/nm, usbčka, usbčko, úesbé, úesbéčka, úesbéčko, kľúč/nm, kľúčik/nm, fleška/nf, usb disk/nm, ú es bé,
            ú es bé kľúč/nm]
      bluetooth: [bluetooth, z mobilu, z telefónu, bluetoothu, blútút, blútúte, blútútu, cez mobil, cez telefón, z môjho mobilu,
                  z môjho telefónu, zo smartfónu]
    replies: {usb: z USB, bluetooth: cez Bluetooth}

attributes:
  playing: {label: Hudba, shows: [hrá, nehrá], start: false}
  source: {label: Zdroj, start: usb}
  track: {}  # its place in the list; the car need not report it

actions:
  play:
    say:
      - on|play|give|want music|song|playlist $source?
      - on|play|put|want $source music|song?
      - resume music|song|play? $source?
      - music $source
      - start
    sets: {source: $source, playing: true}
    reply: Prehrávam hudbu[ {source}].
    examples:
      - pusti hudbu
      - pokračuj v prehrávaní
      - prehraj niečo z USB: {source: usb}
      - prepni na bluetooth: {source: bluetooth}
      - pusti pesničky z mobilu: {source: bluetooth}
  pause:
    say:
      - put? pause music|song?
      - done_with music play?
      - off music|song song?
      - stop_it music|song?
    sets: {playing: false}
    reply: Pozastavujem hudbu.
    examples: [pauza, zastav hudbu, pozastav prehrávanie, daj pauzu, vypni tú muziku]
  next:
    say:
      - put|on|play|move|want? next song|music
      - skip song? next?
      - put|move? next
      - on|play another
      - change song
    sets: {track: +1}
    reply: Ďalšia skladba.
    examples: [ďalšia pesnička, preskoč túto skladbu, daj ďalšiu, prepni pesničku]
  previous:
    say:
      - put|on|play|move|return|want? previous|backwards song
      - return song
      - put|on|play|move|return? earlier previous?
    sets: {track: -1}
    reply: Predchádzajúca skladba.
    examples: [predchádzajúca skladba, vráť tú pesničku, o pesničku späť, pusti predošlú]
  shuffle:
    say:
      - on|put|play? random music|song? list? play?
      - mix song|music? list?
    reply: Prehrávam náhodne.
    examples: [zapni náhodné prehrávanie, zamiešaj skladby, hraj pesničky v náhodnom poradí]

refuse:
  - nepúšťaj hudbu: negated
  - táto pesnička je krásna
  - daj si pauzu
  - vypni náhodné prehrávanie

pronounce:
  usb: [ú es bé, u es be]
  usbčka: [ú es béčka]
  usbčko: [ú es béčko]
  bluetooth: [blútút, blútús]
  bluetoothu: [blútútu]
  shuffle: [šafl]
  playlist: [plejlist]
