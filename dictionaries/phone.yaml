format: 1
device: phone

words:
  call: [zavolať/v, volať/v, vytočiť/v, spojiť/v, zatelefonovať/v, brnknúť/v, vytáčať/v, telefonovať/v, cinknúť/v, dovolať/v, prepojiť/v,
         zavolávať/v, vyťukať/v, prezvoniť/v, zazvoniť/v, kontaktovať/v]
  talk: [hovoriť, rozprávať, porozprávať]
  a_call: [hovor/nm, volanie/nn, telefonát/nm, vytáčanie/nn, vytočenie/nn]
  phone: [telefón/nm, mobil/nm, slúchadlo]
  on_the_line: [na telefón, k telefónu]
  get: [dať/v]
  make: [uskutočniť/v, začať/v]
  number: [číslo/nn, telefónny/a číslo/nn, linka/nf]
  emergency: [záchranku, sanitku, záchranárov, záchrannú službu, hasičov, tiesňovú linku, na tiesňovú linku, pomoc, políciu, na políciu]
  enter: [vytočiť/v, vytáčať/v, vyťukať/v, zadať/v, navoliť/v, zvoliť/v]
  answer: [zdvihnúť/v, prijať/v, dvihnúť/v, zodvihnúť/v, prijímať/v, prijímam, beriem to, zobrať/v to, vziať/v to, brať/v to, dvíhať/v,
           zdvíhať/v, zdvihnúť/v mu, zdvihnúť/v jej]
  take: [zobrať/v, vziať/v, brať/v, odpovedať/v, akceptovať/v, prevziať/v]
  hang_up: [zložiť/v, položiť/v, zavesiť/v, odmietnuť/v, típnuť/v, skladať/v, zamietnuť/v, zložiť/v mu, zložiť/v jej, položiť/v mu,
            položiť/v jej]
  cut: [prerušiť/v, odpojiť/v]
  again: [znova, znovu, ešte raz, opäť, zase, späť, naspäť, nazad, opakovane, opätovne, opakovaný/a]
  last: [posledný/a, naposledy, predchádzajúci/a, predošlý/a, to isté, rovnaký/a, ktoré som volal naposledy, ktoré som volala naposledy,
         čo som volal naposledy, čo som volala naposledy]
  repeat: [zopakovať/v, opakovať/v]
  filler: [kontakt, prichádzajúci/a, volaný/a, vytočený/a, vytáčaný/a, na mobil, môjmu, mojej, moju, môjho, mojou, mojím, pánovi, pani,
           pána, pánom, domov, do práce, do roboty, do kancelárie, na pevnú linku, na služobný, na súkromný, našej, nášmu]

slots:
  contact:
    type: list
    kind: person
    ask: Komu?
    say: [$dative, $accusative, s $instrumental, so $instrumental, na $accusative, číslo $genitive, $nominative, $instrumental,
          kolegovi $dative, kolegyni $dative, kamarátovi $dative, kamarátke $dative]
  number:
    type: digits
    min: 3
    max: 16
    ask: Aké číslo?
    lengths: [10, 13, 14, 3, 9]
    say: [$, na $]
  # Right after "zavolaj", a short number is more often a misheard name: "sestre", "stotri".
  usual_number:
    as: number
    type: digits
    min: 4
    max: 16
    short: [112, 150, 155, 158, 159, "0??"]  # the last is an area code, after which drivers pause
    ask: Aké číslo?
    lengths: [10, 13, 14, 3, 9]
    say: [$, na $]

attributes:
  in_call: {label: Hovor, shows: [prebieha, žiadny], start: false}
  ringing: {}  # only the car can know

actions:
  call:
    say:
      - call $contact number|again?
      - want talk $contact
      - on|put|make? a_call $contact
      - get $contact on_the_line
    confirm: Mám zavolať {contact:dative}?
    sets: {in_call: true}
    reply: Volám {contact:dative}.
    examples:
      - zavolaj Petrovi Kováčovi: {contact: Peter Kováč}
      - vytoč mamu: {contact: mama}
      - spoj ma s Katarínou Veselou: {contact: Katarína Veselá}
      - chcem hovoriť s Petrom: {contact: Peter Kováč}
      - brnkni Peťovi: {contact: Peter Kováč}
  dial:
    say:
      - enter number? $number
      - call number $number
      - call $usual_number
      - call emergency $number=112
      - call emergency $usual_number
    confirm: Mám vytočiť {number}?
    sets: {in_call: true}
    reply: Vytáčam {number}.
    examples:
      - vytoč číslo nula deväť nula päť jeden dva tri štyri päť šesť: {number: "0905123456"}
      - zavolaj na nula deväťsto päť stodvadsaťtri štyristo päťdesiat šesť: {number: "0905123456"}
      - vytoč nula deväťsto sedem dvesto tristo: {number: "0907200300"}
      - zavolaj záchranku: {number: "112"}
      - zavolaj nula päťdesiatpäť: {number: "055"}
      - volaj stodvanásť: {number: "112"}
      - zavolaj 0905 123 456: {number: "0905123456"}
  answer:
    say:
      - answer a_call|phone?
      - take a_call|phone
    needs: {ringing: true}
    otherwise: Nikto nevolá.
    sets: {in_call: true}
    reply: Prijímam hovor.
    examples: [zdvihni to, prijmi hovor, zober telefón]
  hang_up:
    say:
      - hang_up a_call|phone?
      - off|cut a_call
    sets: {in_call: false}
    final: true
    reply: Končím hovor.
    examples: [zlož, ukonči hovor, polož to, odmietni hovor]
  redial:
    say:
      - call again last? number?
      - call last number|a_call?
      - repeat last? a_call
      - repeat last number
      - again a_call
    confirm: Mám znova zavolať na posledné číslo?
    sets: {in_call: true}
    reply: Volám znova.
    examples: [zavolaj znova, vytoč posledné číslo, zopakuj posledný hovor]

refuse:
  - nevolaj mame: negated
  - volal som mame
  - volaj som mame
  - zavolaj Jane Kováčovej: unknown_name
  - zavolaj stotri: out_of_range
  - zavolaj do Martina
  - prestaň volať mame
  - zavolaj: incomplete
  - zajtra zavolaj mame
