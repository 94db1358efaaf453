format: 1
device: message

words:
  message: [správa/nf, esemeska/nf, sms, smska/nf, textovka/nf, odkaz/nm]
  read: [prečítať/v, čítať/v, ukázať/v, zobraziť/v, otvoriť/v, prehrať/v, skontrolovať/v, pozrieť/v, vypočuť/v]
  read_out: [prečítať/v]
  new: [nový/a, posledný/a, neprečítaný/a, prijatý/a, najnovší/a, doručený/a]
  got: [mám, prišla, prišli, čo je v, čo mi prišlo za, čo mám za, čo píšu v, čo sa píše v, aké mám, máme nejakú, máme nejaké]
  wrote: [čo mi prišlo, kto mi písal, kto mi píše, čo mi píšu, kto mi napísal, čo mi napísali, čo mi písali, čo prišlo]
  send: [napísať/v, poslať/v, odpísať/v, povedať/v, dať/v vedieť, oznámiť/v, odkázať/v, odoslať/v, písať/v, posielať/v, odpovedať/v,
         informovať/v, esemeskovať/v, upozorniť/v]
  give: [dať/v]
  know: [vedieť]
  arrive: [prídem, dorazím, budem, prídeme, dorazíme, budeme, dôjdem, prichádzam]
  later: [neskôr, neskoro, neskoršie, oneskorene, s meškaním, s oneskorením, s malým meškaním]
  filler: [nahlas, textový/a, budem, budeme, som, sme, neskôr, potom, o chvíľu, za chvíľu, čoskoro, bohužiaľ, žiaľ, dnes, práve, späť,
           naspäť, domov, text, textom, $ minúta/nf, o $ minúta/nf, pár minút, o pár minút, pol hodiny, o pol hodiny, hodinu, o hodinu,
           štvrť hodiny, chvíľku, som v zápche, stojím v zápche, kvôli zápche, som v kolóne, stojím v kolóne, šoférujem, nemôžem,
           nemôžem hovoriť, nemôžem volať, nemôžem telefonovať, keď zastavím, keď prídem, keď dorazím, keď budem môcť, večer,
           ospravedlňujem, môjmu, mojej, za ňou, za ním, k nej, k nemu, na poradu, na stretnutie, do práce, možno, ako zastavím, na mobil,
           čo mi prišla, asi, zrejme, dneska, za $ minúta/nf, za hodinu, za pár minút, za pol hodiny, zajtra, po ceste, z domu, z práce,
           čo prišla, všetky]

slots:
  contact:
    type: list
    kind: person
    ask: Komu?
    say: [$dative, pre $accusative, $accusative, $nominative, kolegovi $dative, kolegyni $dative, kamarátovi $dative, kamarátke $dative]
  text:
    type: choice
    ask: Že budete meškať, že ste na ceste, alebo že zavoláte neskôr?
    values:
      late: [meškám, meškať, meškáme, nestíham, zdržím, meškanie, mám meškanie, budem mať meškanie, nestihnem, nestíhame, nestihneme,
             oneskorím, omeškám, zdržal, zdržala, zdržali, zdržíme, neprídem načas, neprídem včas, nestihnem to načas, nestihnem prísť načas,
             nestihnem to včas, nebudem tam načas, o meškaní, nebudem stíhať, mám zdržanie]
      on_my_way: [som na ceste, idem, na ceste, vyrážam, prichádzam, ideme, vyrazil, vyrazila, vyrazili, cestujem, blížim, hneď som tam,
                  o chvíľu som tam, hneď tam budem, o chvíľu tam budem, hneď prídem, o chvíľu prídem, vyrážame, letím]
      call_later: [zavolám, ozvem, brnknem, zatelefonujem, zavoláme, budem volať, cinknem]
    replies: {late: budem meškať, on_my_way: som na ceste, call_later: zavolám neskôr}

actions:
  read:
    say:
      - read new? message
      - got new? message
      - new message
      - read_out
      - read? wrote
    reply: Čítam správu.
    examples: [prečítaj správu, prečítaj mi poslednú esemesku, mám nejaké nové správy]
  send:
    say:
      - send $contact message? $text
      - send $contact message? arrive later $text=late
      - give $contact know $text
      - give $contact know arrive later $text=late
      - message $contact $text
    confirm: "Mám napísať {contact:dative}: {text}?"
    final: true
    reply: "Píšem {contact:dative}: {text}."
    examples:
      - napíš mame, že budem meškať: {contact: mama, text: late}
      - pošli Petrovi správu, že som na ceste: {contact: Peter Kováč, text: on_my_way}
      - daj mame vedieť, že prídem o desať minút neskôr: {contact: mama, text: late}
      - odpíš Kataríne, že jej zavolám neskôr: {contact: Katarína Veselá, text: call_later}

refuse:
  - napíš mame: incomplete
  - napíš mame, že nebudem meškať: negated
  - napísal som mame, že meškám

pronounce:
  sms: [es em es]
  smska: [esemeska]
  smsku: [esemesku]
  smsky: [esemesky]
