format: 1
device: seat_heating

words:
  seat: [sedadlo/nn, sedačka/nf, sedák/nm, kreslo/nn, zadok/nm]
  cold: [studený/a, zima na, oziaba, mrzne]
  warm: [teplý/a]
  burns: [páli, pália, horúci/a, pripeká]
  is: [je, mám, sú]

slots:
  level:
    type: number
    min: 0
    max: 3
    ask: Na ktorý stupeň?
    say: [na $, $, na $ stupeň/nm, na stupeň $]
    values:
      3: [na maximum, naplno, na plno, na max, maximálny/a, najvyšší/a, najsilnejšie]
      2: [stredný/a, na stred]
      1: [na minimum, minimálny/a, najnižší/a, najslabšie]

attributes:
  level:
    label: Ohrev sedadla
    start: 0
    min: 0
    max: 3
    vss_scale: 33.33
    by: zone
    parts:
      driver: {for: [front, all, unsaid], vss: Vehicle.Cabin.Seat.Row1.DriverSide.HeatingCooling}
      passenger: {for: [front, all], vss: Vehicle.Cabin.Seat.Row1.PassengerSide.HeatingCooling}
      rear: {for: [all], vss: [Vehicle.Cabin.Seat.Row2.DriverSide.HeatingCooling, Vehicle.Cabin.Seat.Row2.PassengerSide.HeatingCooling]}

actions:
  on:
    say:
      - on|put|want? heating seat $zone?
      - heat seat $zone?
      - on seat $zone?
      - put|want warm seat $zone?
    complaints:
      - is? too? cold seat $zone?
    sets: {level: 2}
    reply: Zapínam vyhrievanie sedadla[ {zone}].
    examples:
      - zapni vyhrievanie sedadla
      - zohrej mi sedačku
      - zapni ohrev sedadla spolujazdca: {zone: passenger}
  off:
    say:
      - off heating|heat? seat $zone?
      - done_with heating|heat seat $zone?
    complaints:
      - is? too? burns seat $zone?
    sets: {level: 0}
    reply: Vypínam vyhrievanie sedadla[ {zone}].
    examples:
      - vypni vyhrievanie sedadiel
      - vypni kúrenie zadných sedadiel: {zone: rear}
  set:
    say:
      - put|on|raise|lower|heat? heating? seat $zone? step? $level step?
    sets: {level: $level}
    reply: Vyhrievanie sedadla[ {zone}] na stupni {level}.
    examples:
      - vyhrievanie sedadla na dvojku: {level: 2}
      - nastav moje sedadlo na tretí stupeň: {level: 3, zone: driver}

refuse:
  - vyhrievanie sedadla na päť: out_of_range
  - uber vyhrievanie sedadla
  - posuň sedadlo dozadu
