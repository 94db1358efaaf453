format: 1
device: window

words:
  wind_down: [stiahnuť/v, spustiť/v, sťahovať/v, zrolovať/v, stočiť/v, postiahnuť/v]
  wind_up: [vytiahnuť/v, zdvihnúť/v, dvihnúť/v, vyťahovať/v, zatiahnuť/v, vyrolovať/v]
  down: [dole, dolu, nadol, nižšie]
  up: [hore, nahor, dohora, vyššie]
  air: [vyvetrať/v, prevetrať/v]
  filler: [bočný/a, dokorán, späť, naspäť, napoly, do polovice]

attributes:
  open:
    label: Okná
    shows: [otvorené, zatvorené]
    start: false
    by: zone
    parts:
      driver: {for: [front, all, unsaid], vss: Vehicle.Cabin.Door.Row1.DriverSide.Window.IsOpen}
      passenger: {for: [front, all], vss: Vehicle.Cabin.Door.Row1.PassengerSide.Window.IsOpen}
      rear: {for: [all], vss: [Vehicle.Cabin.Door.Row2.DriverSide.Window.IsOpen, Vehicle.Cabin.Door.Row2.PassengerSide.Window.IsOpen]}

actions:
  open:
    say:
      - open|wind_down $zone? window down?
      - put? $zone? window down
      - air $zone?
    sets: {open: true}
    reply: Otváram okno[ {zone}].
    examples:
      - otvor okno
      - otvor okná
      - neotvoríš okno
      - stiahni všetky okná: {zone: all}
      - nemohol by si otvoriť okno vzadu: {zone: rear}
      - daj dole moje okienko: {zone: driver}
      - je tu horúco, otvor okno
  close:
    say:
      - close|wind_up $zone? window up?
      - put? $zone? window up
    sets: {open: false}
    reply: Zatváram okno[ {zone}].
    examples:
      - zavri okno, prší
      - zatvoril by si okno u spolujazdca: {zone: passenger}
      - vytiahni predné okná: {zone: front}

questions:
  is_open:
    say: state opened $zone? window
    answer: Okno[ {zone}] je {@open:otvorené,zatvorené}.
    examples:
      - je otvorené okno
      - sú zadné okná zavreté: {zone: rear}

refuse:
  - neotváraj okno: negated
  - nechcem otvoriť okno: negated
  - prečo neotvoríš okno
  - otvoril som okno
  - nemôžem otvoriť okno
  - nechcem a by si otvoril okno
  - otvor okno v kuchyni
  - otvor si okno
  - Miško, otvor okno
  - deti, otvorte okno
  - otvor dvere
  - okno: incomplete
