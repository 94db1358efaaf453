# Words and slots that any device may use. In every list the usual comes first.
format: 1

words:
  on: [zapnúť/v, pustiť/v, spustiť/v, aktivovať/v, zapínať/v, púšťať/v, nahodiť/v, naštartovať/v, rozbehnúť/v, povoliť/v,
       chcem zapnuté, chcem zapnutú, chcem mať zapnuté, chcem mať zapnutú, nech ide, nech beží]
  off: [vypnúť/v, zastaviť/v, zrušiť/v, deaktivovať/v, ukončiť/v, vypínať/v, odstaviť/v, stopnúť/v, skončiť/v, prestať/v,
        ukončovať/v, rušiť/v, stop, stačí, stačilo, dosť bolo, už dosť, koniec, preč s, dať/v preč, preč]
  done_with: [už nechcem, už netreba, už nepotrebujem, už nepotrebujeme, už nemusíš, nechcem už, netreba už, nepotrebujem už]
  put: [dať/v, nastaviť/v, hodiť/v, prepnúť/v, zmeniť/v, urobiť/v, spraviť/v, dávať/v, nastavovať/v, prepínať/v, meniť/v,
        prestaviť/v, upraviť/v, prehodiť/v, zvoliť/v, vybrať/v, šupnúť/v, držať/v, udržiavať/v, nech je, nech mám]
  want: [chcem, prosím, potrebujem, chcel by som, chcela by som, prosím si, poprosím, chceme, potrebujeme, potreboval by som,
         potrebovala by som, chcelo by to, treba, rád by som, rada by som, mám chuť na, pustime si, pustíme si, zapnime si, dajme si]
  raise: [zvýšiť/v, pridať/v, zdvihnúť/v, zosilniť/v, dvihnúť/v, zväčšiť/v, prihodiť/v, zvyšovať/v, pridávať/v, navýšiť/v,
          zosilňovať/v, zosilnieť/v, zosíliť/v]
  lower: [znížiť/v, ubrať/v, stiahnuť/v, zoslabiť/v, stlmiť/v, zmenšiť/v, znižovať/v, uberať/v, zmierniť/v, pritlmiť/v, utlmiť/v]
  more: [viac, viacej, vyššie, hore, vyšší/a, väčší/a, nahor, dohora, silnejšie, silnejší/a]
  less: [menej, nižšie, dole, dolu, nižší/a, menší/a, nadol, slabšie, slabší/a, miernejšie]
  open: [otvoriť/v, otvárať/v, pootvoriť/v, odchýliť/v, pootvárať/v, roztvoriť/v, otvoriť/v dokorán, chcem otvorené, chcem mať otvorené]
  close: [zavrieť/v, zatvoriť/v, zatvárať/v, privrieť/v, pozatvárať/v, uzavrieť/v, zavierať/v, dovrieť/v, pozavierať/v,
          chcem zatvorené, chcem zavreté]
  next: [ďalší/a, nasledujúci/a, iný/a, ďalej, dopredu, niečo iné]
  previous: [predchádzajúci/a, predošlý/a, späť, naspäť, minulý/a, predtým, čo bola predtým, čo hrala predtým, nazad, posledný/a,
             čo hrala pred touto, pred ňou]
  return: [vrátiť/v, vracať/v]
  tell: [povedať/v, ukázať/v, zobraziť/v, zistiť/v, skontrolovať/v, pozrieť/v, oznámiť/v, overiť/v, prezradiť/v, kuknúť/v,
         chcem vedieť, zaujíma ma]
  too: [príliš, stále, furt, ešte stále, celkom, nejaká, poriadna, hrozná, strašná, riadna, veľmi, moc, strašne, hrozne, dosť, priveľmi, poriadne, akosi, nejako,
        nejak, pekne, fakt, šialene, riadne, neznesiteľne, hrozné, strašné, veľké, veľká]
  radio: [rádio/nn, rozhlas/nm, autorádio/nn]
  music: [hudba/nf, muzika/nf, prehrávanie/nn, prehrávač/nm, médium/nn, hudbička/nf]
  song: [pesnička/nf, skladba/nf, pieseň/nf, song/nm, stopa/nf, pesnička/nf v poradí, trek]
  window: [okno/nn, okienko/nn, sklo/nn]
  heating: [vyhrievanie/nn, kúrenie/nn, ohrev/nm, výhrev/nm, ohrievanie/nn, vykurovanie/nn, zohrievanie/nn, vyhrievaný/a]
  heat: [zohriať/v, vyhriať/v, ohriať/v, zahriať/v, nahriať/v, vyhrievať/v, zohrievať/v, ohrievať/v, hriať/v, prihriať/v]
  blowing: [ventilátor/nm, fúkanie/nn, ventilácia/nf, vetranie/nn, vetrák/nm, ofuk/nm, ofukovanie/nn, fukár/nm, dúchadlo/nn,
            prúdenie/nn, prúd/nm vzduchu, prúdenie/nn vzduchu]
  step: [stupeň/nm, úroveň/nf, rýchlosť/nf, intenzita/nf, sila/nf, výkon/nm, otáčky, číslo, poloha/nf, stupienok/nm]
  what_is: [aká, aký, aké, koľko, na koľko, ktorá, ako, na akom, na akú, povedz mi aká, čo za]
  state: [je, sú, mám, máme, je nastavená, je nastavený, je nastavené, mám nastavenú, mám nastavené, nastavená]
  switched: [zapnuté, zapnutá, zapnutý, zapnutú, vypnuté, vypnutá, vypnutý, vypnutú]
  opened: [otvorené, otvorený, otvorená, zatvorené, zatvorený, zatvorená, zavreté, zavretý, zavretá]

  # The groups below have a meaning of their own to the parser.
  filler: [mi, to, trochu, ešte, tam, trošku, tú, ten, nám, už, si, sa, teraz, hneď, tak, len, no, aj, ma, nás, ho, ju, mu, jej, tie, toto,
           túto, tento, tá, tej, toho, tom, tomu, tým, tou, tejto, tohto, tu, sem, zase, zas, znova, znovu, opäť, rýchlo, okamžite, ihneď,
           konečne, radšej, úplne, celkom, troška, trošička, trošičku, máličko, mierne, o trochu, o trošku, o kúsok, o niečo, o čosi, kúsok,
           kúštik, na chvíľu, chvíľu, na moment, nejaký/a, niečo, dáky/a, hej, ahoj, počuj, počúvaj, povel, auto, autíčko, v aute, do auta,
           ďakujem, vďaka, díky, ďakujem pekne, dobre, áno, okej, fajn, jasné, ich, teda, nuž, ale, však, proste, vlastne, aspoň, iba, tiež,
           ehm, hm, že, im, mne, ty, vy, ja, kamarát, kamoš, dobrý deň, preboha, sakra, do kelu, dočerta, pekne, poriadne, súrne, najprv,
           na chvíľku, s tým, v tom, na to, na tom, z toho, k tomu, pre mňa, pre nás, v tom aute, táto, oveľa, o dosť, omnoho, ježiš]
  preposition: [na, v, z, do, zo, s, vo, pre, k, so, ku, pri, od]
  reflexive: [sa, ma, nás, mu, jej, im]
  oneself: [si]
  request: [prosím, prosím ťa, môžeš, chcem, prosím vás, môžete, mohol by si, mohla by si, mohli by ste, nemohol by si, nemohla by si,
            nemohli by ste, chcel by som, chcela by som, chceli by sme, potrebujem, potrebujeme, potreboval by som, potrebovala by som,
            vieš, viete, vedel by si, vedela by si, vedeli by ste, skús, skúste, treba, musím, musíme, môžeme, môžem, chceme, rád by som,
            rada by som, radi by sme, poprosím, poprosím ťa, prosím si, prosím pekne, prosímťa, buď taký dobrý, buď taká dobrá,
            buďte taký dobrý, buď tak dobrý, buď taký láskavý, láskavo, ak môžeš, ak sa dá, dá sa, dalo by sa, nedalo by sa, je možné,
            bolo by možné, chcelo by to, mohlo by sa, mohli by sme, mohol by som, mohla by som, mohol by ste, dokážeš, poď, poďme, začni,
            nemôžeš, by si mohol, by si mohla, by ste mohli, by som chcel, by som chcela, by som potreboval, by som rád, bolo by dobré,
            bolo by fajn, je potrebné, chcem mať, chcem tu mať, chcem to mať, chcel by som mať, chcela by som mať, chcel by som tu mať,
            chcela by som tu mať, mohlo by to byť, mohlo by tu byť, mohlo by byť, by bolo fajn, by bolo dobré, by sa zišlo, môže byť,
            by mohlo byť, by mohla byť, by mohol byť]
  conditional: [by si, by ste, aby si, aby ste, keby si, keby ste, rád by som, rada by som, radi by sme]
  remark: [lebo, nech, je tu, je mi, pretože, aby, veď, keďže, je to, je nám, prší, začína pršať, začalo pršať, ide pršať, sneží, fúka,
           ťahá, nevidím, nič nevidím, nepočujem, nič nepočujem, telefonujem, volám, chcem si, chcem sa, bolí ma, mám, som, sme, spí, spia,
           deti spia, ponáhľam sa, neviem, nedá sa, už je, je tma, táto sa mi nepáči, tá sa mi nepáči, nebaví ma, ma nebaví, vadí mi,
           ruší ma, už viem, poznám, cestu poznám, už mi je, už nám je, už ho nepotrebujem, už ju nepotrebujem, už to nepotrebujem,
           túto stanicu nechcem, túto nechcem, túto pesničku nechcem, túto skladbu nechcem, toto nechcem počúvať, túto nemám rád,
           túto nemám rada, ideme, idem, ide, idú, bude, budú, hľadám, nemôžem, teraz nemôžem, malý spí, malá spí, dieťa spí, sa mi nepáči,
           nepáči sa mi, nemám rád, nemám rada, mám rád, mám rada, som už počul, som už počula, bolí ma hlava, bolí ma z toho hlava,
           vonku je horúco, vonku je teplo, vonku je zima, vonku prší, dnes je horúco, dnes je zima, túto nie, toto nie, vonku je $,
           vonku je $ stupeň/nm, vonku je pekne, vonku je hluk]
  joiner: [a, a potom, potom, a ešte, a tiež, a aj, aj, a zároveň]
  correction: [vlastne, teda, nie, pardon, nie vlastne, vlastne nie, alebo radšej, teda vlastne, oprava, prepáč, radšej, nie radšej,
               vlastne radšej, teda radšej, alebo nie, alebo nie radšej, alebo vlastne, ale nie, teda nie, nie počkaj, nie nie, nie prepáč,
               nie pardon, chcem povedať]
  negation: [nie, netreba, nechcem, nemusíš, nemusíte, nesmieš, nepotrebujem, nikdy, nechaj, nechajte, ani, žiadny/a, bez, okrem,
             zabudni, nebudem, nebudeme, nemám, nechceme, opováž, vôbec]
  wake: [ahoj povel, hej povel]
  instead: [nie, myslel som, myslela som, vlastne, radšej, ale, chcel som, chcela som, povedal som, povedala som, hovorím, oprava, pardon,
            prepáč, zle, som myslel, som myslela, myslím]
  also: [aj, a, a ešte, tiež, ešte, a teraz]
  again: [ešte, viac, ešte viac, ešte trochu, ešte o kúsok, viacej, ešte jednu, ešte o jednu]
  teach: [slovo, keď poviem, zapamätaj si že, nauč sa že, zapamätaj si, nauč sa]
  means: [znamená, myslím tým, je to isté ako, myslím]

slots:
  zone:
    type: choice
    values:
      driver: [vodič/nm, vodiča, vodičovi, moje, u mňa, na mojej strane, u vodiča, vodičov/a, vľavo, ľavý/a, môj, moju, moja, mojom, môjho,
               mojej, šofér/nm, šoféra, šoférovi, u šoféra, šoférov/a, na strane vodiča, strana/nf vodiča, strana/nf šoféra, pri mne,
               naľavo, ľavý/a strana/nf, moju stranu, moja strana, vpredu vľavo, vľavo vpredu, ľavý/a predný/a, predný/a ľavý/a,
               pod sebou, podo mnou]
      passenger: [spolujazdec/nm, spolujazdca, spolujazdcovi, u spolujazdca, vpravo, pravý/a, spolujazdcov/a, spolujazdkyňa/nf,
                  u spolujazdkyne, na strane spolujazdca, strana/nf spolujazdca, napravo, pravý/a strana/nf, vedľa mňa, vedľa,
                  vpredu vpravo, vpravo vpredu, pravý/a predný/a, predný/a pravý/a, pasažierovi, pasažiera, spolucestujúceho,
                  spolucestujúcemu]
      front: [vpredu, predný/a, čelný/a, napredu, obe predné, obidve predné, oboch predných, všetky predné, predný/a časť/nf]
      rear: [vzadu, zadný/a, dozadu, obe zadné, obidve zadné, oboch zadných, všetky zadné, zadný/a časť/nf, deťom vzadu, pre deti vzadu, deťom,
             pre deti,
             vzadu vľavo, vzadu vpravo, vľavo vzadu, vpravo vzadu, ľavý/a zadný/a, pravý/a zadný/a, zadný/a ľavý/a, zadný/a pravý/a]
      all: [všetky, všade, všetkých, všetkým, všetko, v celom aute, celé auto, celom aute, každý/a, všetky štyri, vpredu aj vzadu,
            vpredu a vzadu, vzadu aj vpredu, predný/a aj zadný/a, predný/a a zadný/a]
    replies: {driver: u vodiča, passenger: u spolujazdca, front: vpredu, rear: vzadu, all: vpredu aj vzadu}

forms:
  vodičov: [vodičovo, vodičove, vodičovu, vodičovej, vodičovom, vodičov, vodičovho]
  šoférov: [šoférovo, šoférove, šoférovu, šoférovej, šoférovom, šoférov]
  spolujazdcov: [spolujazdcovo, spolujazdcove, spolujazdcovu, spolujazdcovej, spolujazdcovom, spolujazdcov, spolujazdcovho]
  médium: [médiá, médium, médií, médiách]

pronounce:
  okej: [okej, oukej]
  hm: [hm, mhm]
