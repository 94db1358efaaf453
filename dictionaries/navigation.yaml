format: 1
device: navigation

words:
  go: [navigovať/v, ísť/v, zaviesť/v, viesť/v, odviezť/v, zaviezť/v, vziať/v, zobrať/v, poďme, ideme, idem, poď, doviesť/v, nasmerovať/v,
       odnavigovať/v, donavigovať/v, dostať/v, viezť/v, doviezť/v, odviesť/v, smerovať/v, vyraziť/v, cestovať/v, zájsť/v, hodiť/v ma,
       ako sa dostanem, ako sa dostaneme, kadiaľ, pôjdeme, mierime, vyrážame, vrátiť/v sa, ide sa, ako sa ide,
       ako sa najrýchlejšie dostanem, ako sa najlepšie dostanem, ktorou cestou]
  route: [navigácia/nf, trasa/nf, cesta/nf, cieľ/nm, smer, navigovanie/nn, navádzanie/nn, smerom, cieľ je, cieľ cesty je]
  into_navigator: [do navigácie, ako cieľ]
  plan: [naplánovať/v, zadať/v, vypočítať/v, vyrátať/v, začať/v, nastaviť/v si, zadať/v si]
  find: [nájsť/v, vyhľadať/v, hľadať/v, ukázať/v, pohľadať/v, hľadám, zobraziť/v, pozrieť/v, odporučiť/v, poradiť/v, zistiť/v]
  where: [kde je, kde, kde sú, kde nájdem, kde tu je, je tu, je niekde, kde sa nachádza, kde bude, je v okolí, je nablízku, je po ceste,
          ako ďaleko je, kde zoženiem, kde tu zoženiem, kde kúpim, kde tu kúpim, je pred nami]
  nearest: [najbližší/a, v okolí, nablízku, poblíž, blízko, po ceste, cestou, na trase, v blízkosti, neďaleko, najbližšie, ďalší/a,
            pred nami, po trase]
  halt: [zastaviť/v, zastať/v]
  at: [na, pri, v]
  home: [domov, k nám domov, domov k nám, ku mne domov, domáci/a adresa/nf, domovský/a adresa/nf, do domu, domu, moju adresu]
  work: [do práce, do roboty, do kancelárie, do firmy, na pracovisko, do zamestnania, pracovný/a adresa/nf, do mojej práce]
  workplace: [práca]
  refuel: [natankovať, tankovať, dotankovať, natankujem, načerpať, natankujeme, benzín, naftu]
  recharge: [nabiť, dobiť, nabijem, dobijem, nabíjať, nabijeme, nabiť batériu, dobiť batériu, nabiť baterku, dobiť baterku]
  park: [zaparkovať, parkovať, zaparkujem, odparkovať, zaparkujeme, nechať auto, odstaviť auto]
  eat: [najesť, jesť, zjesť, najem, naobedovať, navečerať, najeme, na obed, na večeru]
  rest: [oddýchnuť, odpočinúť, oddýchnem, prestávku, na záchod, na wc, na toaletu, na oddych]
  hungry: [som hladný, som hladná, mám hlad, sme hladní, máme hlad]
  low_on_fuel: [dochádza benzín, dochádza palivo, dochádza nafta, dochádza mi benzín, dochádza mi palivo, dochádza mi nafta,
                dochádza nám benzín, dochádza nám palivo, dochádza nám nafta, svieti rezerva, svieti mi rezerva]
  low_on_charge: [dochádza batéria, dochádza mi batéria, dochádza nám batéria]
  must: [musím, musíme, kde môžem, kde sa dá, kde sa tu dá, kde sa tu môžem, kde tu môžem, kde sa môžem, kde si môžem, kde môžeme,
         kde by som mohol, kde by som sa mohol, kam sa dá, kde by sa dalo, kde by sme mohli, kde by som mohla, kde by som sa mohla,
         kde sa môžeme]
  delete: [vymazať/v, zmazať/v, prerušiť/v, zahodiť/v, odstrániť/v, zavrieť/v]
  navigating: [navigovať, viesť]
  navigator: [navigácia/nf]
  when: [kedy, o koľkej, za ako dlho, o koľko, za koľko, v koľko, ako skoro, kedy asi, o koľkej asi, za koľko minút, kedy dnes]
  arrive: [budeme, dorazíme, prídeme, budem, dorazím, prídem, dôjdeme, dôjdem, sme tam, som tam, sme v cieli, tam sme]
  how_long: [ako dlho, koľko času, koľko minút, ako ďaleko, koľko, koľko kilometrov, ako dlho asi, koľko asi]
  remains: [zostáva, ostáva, potrvá, pôjdeme, pôjdem, trvá, trvať, chýba, do cieľa, k cieľu, od cieľa, cieľ, cesty, cesta, pocestujeme,
            pred sebou]
  still_far: [ako dlho ešte, koľko ešte, ako ďaleko ešte, ako ďaleko to ešte je, ako ďaleko je to, ako je to ešte ďaleko, je to ešte ďaleko,
              ešte ďaleko, už tam budeme, kedy už, koľko minút ešte, koľko času ešte, koľko kilometrov ešte, ako ďaleko to je]
  arrival: [príchod/nm, čas príchodu, čas do cieľa, čas dojazdu, vzdialenosť do cieľa, zostávajúci čas]
  journey: [je, bude, budeme, máme, mám, sme, v cieli, do cieľa, doma, na mieste, na miesto, cieľa, domov, aký, predpokladaný/a, odhadovaný/a,
            v práci]
  filler: [najrýchlejší/a, najkratší/a, mesto, mesta, obce, centra, niekde, niekam, rovno, priamo, späť, naspäť, voľný/a, dobrý/a,
           otvorený/a, aktuálny/a, miesto, na diaľnici, odtiaľto, nový/a, po diaľnici, v centre, na našej trase]

slots:
  place:
    type: list
    kind: place
    ask: Kam?
    say: [do $genitive, na $accusative, k $dative, $nominative, ku $dative, do centra $genitive, do mesta $nominative]
  towards: {as: place, type: list, kind: place, ask: "Kam?", say: [do $genitive, do centra $genitive]}
  destination: {as: place, type: list, kind: place, ask: "Kam?", say: [$accusative]}
  poi:
    type: choice
    ask: Čo mám nájsť?
    values:
      fuel: [benzínka/nf, pumpa/nf, čerpací/a stanica/nf, čerpačka/nf, benzínový/a pumpa/nf, benzínový/a stanica/nf, benzinka/nf,
             tankovanie/nn, čerpacia]
      charger: [nabíjačka/nf, nabíjací/a stanica/nf, nabíjanie/nn, dobíjací/a stanica/nf, rýchlonabíjačka/nf, elektronabíjačka/nf,
                nabíjačka/nf pre elektromobil, nabíjačka/nf pre elektromobily, nabíjačka/nf na elektromobil,
                nabíjačka/nf na elektromobily, nabíjací/a miesto/nn, nabíjací/a bod/nm]
      parking: [parkovisko/nn, parkovanie/nn, parkovací/a miesto/nn, parkovací/a dom/nm, parking/nm, miesto/nn na parkovanie,
                miesto/nn na zaparkovanie]
      restaurant: [reštaurácia/nf, reštika/nf, jedlo/nn, bistro/nn, motorest/nm, pizzeria/nf, občerstvenie/nn, jedáleň/nf, pod zub,
                   na jedenie]
      pharmacy: [lekáreň/nf, apatieka/nf]
      hospital: [nemocnica/nf, pohotovosť/nf, urgent/nm, špitál/nm, urgentný/a príjem/nm, poliklinika/nf]
      rest_area: [odpočívadlo/nn, odpočívka/nf, miesto/nn na oddych, miesto/nn na odpočinok, diaľničný/a odpočívadlo/nn]
    replies: {fuel: čerpaciu stanicu, charger: nabíjačku, parking: parkovisko, restaurant: reštauráciu, pharmacy: lekáreň,
              hospital: nemocnicu, rest_area: odpočívadlo}

attributes:
  destination: {label: Cieľ, start: žiadny}
  minutes: {label: Do cieľa, unit: min}

actions:
  go:
    say:
      - go $place route?
      - put|on|plan|find? route $place go?
      - want? $towards
      - put|plan into_navigator $destination
    sets: {destination: $place}
    reply: "Navigujem, cieľ: {place}."
    examples:
      - naviguj do Banskej Bystrice: {place: Banská Bystrica}
      - chcem ísť do Košíc: {place: Košice}
      - odvez ma do Považskej Bystrice: {place: Považská Bystrica}
      - naviguj z Popradu do Košíc: {place: Košice}
      - nastav cieľ Senec: {place: Senec}
      - ako sa dostanem do Martina: {place: Martin}
  home:
    say:
      - go home route?
      - put|on|plan|find? route? home
    sets: {destination: domov}
    reply: Navigujem domov.
    examples: [naviguj domov, poďme domov, zavez ma domov, ukáž mi cestu domov]
  work:
    say:
      - go work|workplace route?
      - put|on|plan|find? route? work
      - put|on|plan|find? route workplace
    sets: {destination: práca}
    reply: Navigujem do práce.
    examples: [naviguj do práce, ideme do roboty]
  find:
    say:
      - find nearest? $poi where?
      - where|want nearest? $poi
      - go nearest? $poi
      - halt nearest|at $poi
      - put|on|plan|find? route nearest? $poi
      - put? nearest $poi
      - find? want|must|where go|halt? refuel nearest? $poi=fuel
      - find? want|must|where go|halt? recharge nearest? $poi=charger
      - find? want|must|where go|halt? park nearest? $poi=parking
      - find? want|must|where go|halt? eat nearest? $poi=restaurant
      - find? want|must|where go|halt? rest nearest? $poi=rest_area
    complaints:
      - too? hungry $poi=restaurant
      - low_on_fuel $poi=fuel
      - low_on_charge $poi=charger
    sets: {destination: $poi}
    reply: Hľadám {poi}.
    examples:
      - nájdi najbližšiu benzínku: {poi: fuel}
      - kde je tu lekáreň: {poi: pharmacy}
      - potrebujem nabiť auto: {poi: charger}
      - kde môžem zaparkovať: {poi: parking}
      - naviguj do najbližšej nemocnice: {poi: hospital}
      - som hladný, nájdi reštauráciu: {poi: restaurant}
  cancel:
    say:
      - off|delete route|navigating
      - done_with navigator|navigating
    sets: {destination: žiadny}
    reply: Ruším navigáciu.
    examples: [zruš navigáciu, prestaň navigovať, ukonči trasu]
  eta:
    say:
      - tell? when arrive journey?
      - tell? how_long remains journey? journey?
      - tell? still_far journey? remains?
      - tell? when? arrival journey? journey?
    answer: V cieli budete o {@minutes:minútu,minúty,minút,minúty}.
    reply: Zisťujem čas príchodu.
    examples: [kedy tam budeme, koľko ešte zostáva do cieľa, aký je čas príchodu, ako dlho ešte pôjdeme]

refuse:
  - naviguj do Senice: unknown_name
  - naviguj do Banskej Štiavnice: unknown_name
  - naviguj do Bystrice: ambiguous
  - boli sme v Košiciach
  - zaparkuj
  - asi pôjdeme do Prahy
  - raz by som chcel ísť do Prahy
  - možno pôjdeme do Košíc

pronounce:
  wc: [vécé]
