format: 1
device: climate

words:
  climate: [klíma/nf, klimatizácia/nf, kúrenie/nn, chladenie/nn, vykurovanie/nn, klimatronik/nm, klima, klimu, klimoška/nf]
  heater: [kúrenie/nn, vykurovanie/nn]
  cooler: [chladenie/nn, klíma/nf, klimatizácia/nf]
  temperature: [teplota/nf, termostat/nm]
  in_degrees: [stupňov]
  have: [nech je tu, nech tu je, aby tu bolo, aby bolo, nech mám]
  warmth: [teplo, tepla]
  warmer: [teplejšie, teplejší/a]
  colder: [chladnejšie, studenšie, chladnejší/a, studenší/a, zimšie]
  warm_up: [prikúriť/v, zakúriť/v, otepliť/v, prikurovať/v, vykúriť/v, kúriť/v, zohriať/v, ohriať/v, zahriať/v, vyhriať/v, prihriať/v,
            zahriať/v ma, zohriať/v ma, zahriať/v nás]
  cool_down: [ochladiť/v, schladiť/v, chladiť/v, prichladiť/v, vychladiť/v, ochladzovať/v]
  stop_working: [prestať/v kúriť, prestať/v chladiť]
  working: [kúriť, chladiť]
  # "Zosilni o dva stupne" is about the sound.
  add: [pridať/v, zvýšiť/v, zdvihnúť/v, dvihnúť/v, prihodiť/v, navýšiť/v, pridávať/v, zvyšovať/v]
  subtract: [ubrať/v, znížiť/v, stiahnuť/v, zmenšiť/v, uberať/v, znižovať/v]
  warm_air: [teplý vzduch]
  cold_air: [studený vzduch, chladný vzduch]
  feel: [je mi, je tu, mi je, je nám, tu je, nám je, mám, začína mi byť, začína tu byť, v aute je, je v aute, je, je im]
  cold: [zima, chladno, kosa, studeno, chlad, zimu, ako v chladničke, ako v mrazničke]
  hot: [horúco, teplo, dusno, horko, hic, sparno, pekelne horúco, horúčava, sauna, prekúrené, priteplo, prihorúco, ako v saune, ako v peci]
  freezing: [mrznem, mrzneme, zamrznem, zmrznem, zamŕzam, trasiem sa, klepem sa, drkocem zubami, mrznú, som premrznutý, som premrznutá,
             trasiem sa od zimy, mrznú mi nohy, mrznú mi ruky, oziabajú ma ruky, oziabajú ma nohy, mrznú mi prsty, sa trasiem od zimy]
  boiling: [potím sa, varím sa, pečiem sa, uvarím sa, upečiem sa, roztopím sa, roztápam sa, potíme sa, varíme sa, sa potím, sa varím,
            sa uvarím, umieram od tepla, umieram od horúčavy]
  filler: [v kabíne, vnútri, vo vnútri, vzduch, vzduchu, interiér/nm, celzia, c, kabínu, ako v saune, ako v peci, ako v chladničke,
           ako v mrazničke, na nohy, automatický/a, presne, asi, približne, zhruba, takých, brr, uf, fuj, na mňa, ako v pekle]
  seats: [sedadlo/nn, sedačka/nf]
  setting: [nastaviť/v]
  high: [vysoká]
  low: [nízka]
  overheats: [kúri]
  ease_off: [nekúr toľko, toľko nekúr, nekúr tak]
  overcools: [chladí]

slots:
  temperature:
    type: number
    min: 16
    max: 30
    step: 0.5
    ask: Na koľko stupňov?
    say: [na $ stupeň/nm, na $, $ stupeň/nm, $]
    say_half: [na $ stupeň/nm a pol, $ stupeň/nm a pol]
  degrees:
    as: temperature
    type: number
    min: 16
    max: 30
    step: 0.5
    ask: Na koľko stupňov?
    say: [na $ stupeň/nm, $ stupeň/nm]
    say_half: [na $ stupeň/nm a pol, $ stupeň/nm a pol]
    values:
      30: [teplotu na maximum, kúrenie na maximum, kúrenie naplno, maximálny/a teplota/nf, najvyšší/a teplota/nf]
      16: [teplotu na minimum, chladenie na maximum, chladenie naplno, minimálny/a teplota/nf, najnižší/a teplota/nf]
  by:
    type: number
    min: 0.5
    max: 14
    step: 0.5
    ask: O koľko stupňov?
    say: [o $ stupeň/nm, o $, $ stupeň/nm]
    say_half: [o $ stupeň/nm a pol]
    values: {1: [o stupeň, o stupienok, stupeň], 1.5: [o stupeň a pol, stupeň a pol]}
  by_degrees:
    as: by
    type: number
    min: 0.5
    max: 14
    step: 0.5
    ask: O koľko stupňov?
    say: [o $ stupeň/nm, $ stupeň/nm]
    say_half: [o $ stupeň/nm a pol]
    values: {1: [o stupeň, stupeň], 1.5: [o stupeň a pol, stupeň a pol]}

attributes:
  power: {label: Klimatizácia, shows: [zapnutá, vypnutá], start: false, vss: Vehicle.Cabin.HVAC.IsAirConditioningActive}
  temperature:
    label: Teplota
    unit: °C
    start: 21
    min: 16
    max: 30
    by: zone
    parts:
      driver: {for: [front, all, unsaid], vss: Vehicle.Cabin.HVAC.Station.Row1.Driver.Temperature}
      passenger: {for: [front, all, unsaid], vss: Vehicle.Cabin.HVAC.Station.Row1.Passenger.Temperature}
      rear: {for: [all, unsaid], vss: [Vehicle.Cabin.HVAC.Station.Row2.Driver.Temperature, Vehicle.Cabin.HVAC.Station.Row2.Passenger.Temperature]}

actions:
  on:
    say:
      - on|put|want climate
    sets: {power: true}
    reply: Zapínam klimatizáciu.
    examples: [zapni klímu, pusti kúrenie, môžeš zapnúť klimatizáciu, "zapni klímu, vonku je tridsať"]
  off:
    say:
      - off|done_with climate
      - done_with working
      - stop_working
    sets: {power: false}
    reply: Vypínam klimatizáciu.
    examples: [vypni klímu, kúrenie vypnúť, klímu už netreba]
  set:
    say:
      - put|raise|lower|on|have? temperature|climate climate? $temperature $zone?
      - put|raise|lower|have? $degrees $zone?
      - warm_up|cool_down $temperature $zone?
      - setting $temperature $zone
      - put? temperature $temperature $zone seats
      - put $temperature in_degrees $zone seats
    sets: {temperature: $temperature}
    reply: Nastavujem {temperature:stupeň,stupne,stupňov,stupňa}[ {zone}].
    examples:
      - nastav teplotu na dvadsaťdva stupňov: {temperature: 22}
      - daj vzadu dvadsaťjeden a pol stupňa: {temperature: 21.5, zone: rear}
      - zníž teplotu na osemnásť: {temperature: 18}
      - klímu na dvadsať, vlastne dvadsaťdva: {temperature: 22}
      - daj dvadsať, nie, dvadsaťdva stupňov: {temperature: 22}
      - teplota u spolujazdca 23,5: {temperature: 23.5, zone: passenger}
  up:
    say:
      - raise temperature|heater|warmth more? climate? $by? $zone?
      - put|have? warmer climate|temperature? $by? $zone?
      - warm_up more? $by? $zone?
      - put? temperature|heater|warmth more $by? $zone?
      - add $by_degrees $zone?
      - put? $by_degrees more $zone?
      - lower cooler $zone?
      - cool_down|cooler less $zone?
      - feel too? cold raise
      - on|put|want warm_air $zone?
      - put warm_up more $zone?
    complaints:
      - feel too? cold $zone?
      - too? freezing $zone?
      - feel too? low temperature $zone?
      - too overcools cooler? $zone?
    needs: {power: true}
    sets: {temperature: +$by|1}
    reply: Zvyšujem teplotu[ o {by:stupeň,stupne,stupňov,stupňa}][ {zone}].
    examples:
      - je mi zima
      - prikúr trochu
      - zvýš teplotu o dva stupne: {by: 2}
      - o stupeň a pol teplejšie: {by: 1.5}
      - pridaj vzadu pol stupňa: {by: 0.5, zone: rear}
  down:
    say:
      - lower temperature|heater|warmth less? climate? $by? $zone?
      - put|have? colder climate|temperature? $by? $zone?
      - cool_down more? $by? $zone?
      - put? temperature|heater|warmth less $by? $zone?
      - subtract $by_degrees $zone?
      - put? $by_degrees less $zone?
      - raise cooler $zone?
      - warm_up less $zone?
      - ease_off $zone?
      - feel too? hot lower
      - on|put|want cold_air $zone?
    complaints:
      - feel too? hot $zone?
      - too? boiling $zone?
      - too overheats $zone?
      - feel too? high temperature $zone?
    needs: {power: true}
    sets: {temperature: -$by|1}
    reply: Znižujem teplotu[ o {by:stupeň,stupne,stupňov,stupňa}][ {zone}].
    examples:
      - je tu strašne horúco
      - ochlaď to
      - uber tri stupne: {by: 3}
      - zníž teplotu u vodiča o stupeň: {by: 1, zone: driver}

questions:
  is_on:
    say: state? switched climate
    answer: Klimatizácia je {@power:zapnutá,vypnutá}.
    examples: [je zapnutá klíma]
  temperature:
    say:
      - what_is temperature|climate|in_degrees state? $zone?
    answer: Nastavená teplota[ {zone}] je {@temperature:stupeň,stupne,stupňov,stupňa}.
    examples:
      - aká je teplota
      - koľko stupňov je vzadu: {zone: rear}

refuse:
  - nastav teplotu na tridsať a pol: out_of_range
  - zvýš teplotu na desať stupňov: out_of_range
  - nie je mi zima: negated
  - vonku je dvadsať stupňov
  - tam je zima
  - mi je mi zima
  - včera mi bola zima
  - zapni vyhrievanie volantu

pronounce:
  c: [cé]
