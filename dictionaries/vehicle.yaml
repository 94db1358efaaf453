format: 1
device: vehicle

words:
  what: [aký/a, koľko, ako, čo, na koľko, stav]
  range: [dojazd/nm, dosah/nm]
  how_far: [koľko, ako ďaleko, koľko kilometrov, na koľko, na koľko kilometrov, ako dlho, kam, dokedy, na ako dlho]
  reach: [prejdem, dôjdem, najazdím, vydrží, prejdeme, dôjdeme, dojazdím, vystačí, zájdem, prejsť, najazdiť, dôjsť, urobím, prejde, stačí,
          dostanem, zájdeme, dojdem, odjazdím]
  fuel: [palivo/nn, benzín/nm, nafta/nf, batéria/nf, baterka/nf, nádrž/nf, energia/nf, šťava/nf, nabitie/nn]
  enough: [mám dosť, máme dosť, vystačí, stačí, vydrží]
  consumption: [spotreba/nf]
  burns: [žerie, berie, míňa, spotrebuje, míňam, míňame, spotrebúva, papá, žerieme, spotrebujem, spaľuje, spotrebujeme, spotrebúvam]
  pressure: [tlak/nm, tlaky]
  measure: [zmerať/v]
  tyres: [pneumatika/nf, guma/nf, koleso/nn, pneu]
  inflated: [nahustené, nafúkané, dofúkané, v poriadku, podhustené, sfúknuté, mäkké, dofúkať, dohustiť]
  eco: [eko, úsporný/a, ekonomický/a, úsporne, eco, ekologický/a, ekorežim/nm, ekomód/nm, ekonomicky, šetrný/a, úspora/nf, šetrenie/nn]
  mode: [režim/nm, mód/nm, jazda/nf, program/nm, jazdný/a režim/nm, režim/nm jazdy]
  drive: [jazdiť/v, ísť/v, prejsť/v]
  save: [šetriť/v]
  leave: [opustiť/v, odísť/v]
  normal: [normálny/a, bežný/a, štandardný/a]
  filler: [je, mám, máme, sú, má, aktuálny/a, priemerný/a, momentálne, momentálny/a, zostáva, ostáva, zostávajúci/a, zvyšný/a, môj, moja,
           moju, náš, naša, auta, kilometrov, litrov, na sto, percent, či, okamžitý/a, predný/a, zadný/a, všetkých, bez tankovania,
           bez nabíjania, asi, dnes, dneska, sme na tom, majú, správny, za túto jazdu, na tejto ceste, od natankovania, do prázdnej nádrže]

attributes:
  speed: {label: Rýchlosť, unit: km/h, start: 0, vss: Vehicle.Speed}
  range: {label: Dojazd, unit: km, start: 420, vss: Vehicle.Powertrain.Range, vss_scale: 1000}
  consumption: {start: 5.8, vss: Vehicle.Powertrain.FuelSystem.AverageConsumption}
  tyre_pressure: {start: 2.3, vss: Vehicle.Chassis.Axle.Row1.Wheel.Left.Tire.Pressure, vss_scale: 100}
  eco: {label: Úsporný režim, shows: [zapnutý, vypnutý], start: false}

actions:
  range:
    say:
      - tell? what? range fuel?
      - tell? how_far reach fuel?
      - tell? what|how_far fuel
      - tell fuel
      - tell? enough fuel
    answer: Dojazd je {@range:kilometer,kilometre,kilometrov,kilometra}.
    reply: Zisťujem dojazd.
    examples: [aký mám dojazd, koľko kilometrov ešte prejdem, koľko mám benzínu, ako ďaleko dôjdem na batériu]
  consumption:
    say:
      - tell? what? consumption fuel?
      - tell? what burns fuel?
    answer: Spotreba je {@consumption:liter,litre,litrov,litra} na sto kilometrov.
    reply: Zisťujem spotrebu.
    examples: [aká je spotreba, ukáž priemernú spotrebu paliva, koľko to žerie]
  tyre_pressure:
    say:
      - tell|measure? what? pressure tyres inflated?
      - tell|what tyres inflated?
      - tell? what? tyres inflated
      - tell|what pressure
    answer: Tlak vľavo vpredu je {@tyre_pressure:bar,bary,barov,baru}.
    reply: Kontrolujem tlak v pneumatikách.
    examples: [aký je tlak v pneumatikách, skontroluj gumy, sú kolesá dobre nahustené]
  eco_on:
    say:
      - on|put|drive|want eco mode? fuel?
      - eco mode
      - save fuel
    sets: {eco: true}
    reply: Zapínam úsporný režim.
    examples: [zapni eko režim, prepni na úspornú jazdu, jazdi úsporne]
  eco_off:
    say:
      - off|leave|done_with eco mode? fuel?
      - on|put|return normal mode
    sets: {eco: false}
    reply: Vypínam úsporný režim.
    examples: [vypni eko, zruš úsporný režim]

refuse:
  - koľko stojí benzín
  - sused má nižšiu spotrebu
  - zapni tempomat

pronounce:
  eco: [eko]
