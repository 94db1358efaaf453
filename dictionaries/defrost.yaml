format: 1
device: defrost

words:
  defrost: [odhmliť/v, odmraziť/v, rozmraziť/v, odrosiť/v, odhmlievať/v, odmrazovať/v, rozmrazovať/v]
  defrosting: [odhmlievanie/nn, odmrazovanie/nn, rozmrazovanie/nn, odhmlenie/nn, odrosenie/nn, odmrazenie/nn, rozmrazenie/nn,
               odrosovanie/nn, odhmlievač/nm, rozmrazovač/nm]
  dry: [ofúknuť/v, ofúkať/v, fúkať/v, vysušiť/v, osušiť/v, ofukovať/v, prefúknuť/v]
  air: [vzduch/nm]
  windscreen: [čelák/nm, čelné]
  misted: [zahmlieva, zahmlené, zahmlievajú, zahmlilo, zahmlili, rosí, rosia, zarosené, zarosilo, zarosili, orosené, zamrznuté, zamrzlo,
           zamrzli, namrznuté, namŕza, zamŕza, zaparené, hmlí, hmlia, námraza, námrazu, ľad, zahmlievať, rosiť, potia, potí, zaparili]
  is: [je, sú, mám, máme, začína, začínajú]
  blind: [nevidím cez, nič nevidím cez, nevidno cez, nevidím, nič nevidím]
  filler: [celé, celkom]

attributes:
  active:
    label: Odhmlievanie
    start: false
    by: zone
    parts:
      front: {for: [driver, passenger, all, unsaid], vss: Vehicle.Cabin.HVAC.IsFrontDefrosterActive}
      rear: {for: [all], vss: Vehicle.Cabin.HVAC.IsRearDefrosterActive}

actions:
  on:
    say:
      - defrost $zone? misted? window?
      - on|put|want heating|blowing $zone? window
      - on|put air $zone window
      - on|put|want? defrosting $zone? window?
      - heat|dry $zone? window
      - heating $zone? window
      - defrost|dry windscreen $zone=front
      - on|put? defrosting|heating|blowing windscreen $zone=front
    complaints:
      - is? too? misted $zone? window blind?
      - is? too? misted windscreen $zone=front
    sets: {active: true}
    reply: Zapínam odhmlievanie[ {zone}].
    examples:
      - zapni odhmlievanie
      - odmraz čelné sklo: {zone: front}
      - zapni vyhrievanie zadného okna: {zone: rear}
      - zahmlievajú sa mi okná
  off:
    say:
      - off|done_with defrosting|defrost $zone? window?
      - off|done_with heating|blowing|heat $zone? window
      - off defrosting|heating|blowing windscreen $zone=front
    sets: {active: false}
    reply: Vypínam odhmlievanie[ {zone}].
    examples:
      - vypni odmrazovanie
      - vypni ohrev zadného skla: {zone: rear}

refuse:
  - ráno som mal zamrznuté sklo
