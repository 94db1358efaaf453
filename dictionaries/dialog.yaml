format: 1
device: dialog

words:
  yes: [áno, hej, dobre, jasné, správne, presne, okej, ok, potvrdzujem, súhlasím, samozrejme, určite, iste, isteže, v poriadku, môže byť,
        platí, presne tak, jasne, jasnačka, potvrdiť/v, tak je, to je ono, sedí, súhlas, pravdaže, urob to, sprav to, do toho, jo,
        to je správne, je to tak, pošli to, odošli to, to sedí, áno zavolaj, áno volaj, áno vytoč, áno pošli]
  no: [nie, nechcem, netreba, nesprávne, zle, vôbec nie, určite nie, nesúhlasím, to nie je ono, nie je to ono, v žiadnom prípade, ani náhodou,
       to nie je správne, to je zle, kdeže, rozhodne nie, omyl]
  undo: [späť, naspäť, vrátiť/v, odvolať/v, krok späť, o krok späť, to som nechcel, to som nechcela, vziať/v to späť, zobrať/v to späť, odčiniť/v,
         vziať/v to naspäť, vrátiť/v sa späť, vrátiť/v sa naspäť, vrátiť/v sa o krok späť]
  as_before: [ako to bolo, ako predtým, ako to bolo predtým, ako bolo, pôvodný/a, do pôvodného stavu]
  last: [posledný/a, predchádzajúci/a, predošlý/a]
  change: [zmena/nf, príkaz/nm, krok/nm, akcia/nf, povel/nm, nastavenie/nn, stav/nm, to posledné]
  done: [čo si urobil, čo si urobila, čo si spravil, čo si spravila]
  repeat: [zopakovať/v, opakovať/v, ešte raz]
  say: [povedať/v]
  again: [znova, znovu, ešte raz]
  pardon: [čo si povedal, čo si povedala, čo si hovoril, čo si hovorila, nerozumel som, nerozumela som, nerozumiem, nepočul som,
           nepočula som, čože, ako prosím, čo ste povedali, čo si to povedal, čo si vravel, čo si to hovoril, nezachytil som, čo prosím,
           čo si to povedala, čo si to hovorila, čo si vravela, čo ste hovorili, čo ste to povedali, čo hovoríš, nezachytila som,
           nerozumel som ti, nerozumela som ti, nerozumiem ti, nepočul som ťa, nepočula som ťa, prepáč nerozumel som, prepáč nerozumela som,
           prepáč nepočul som, prepáč nepočula som]
  answer: [odpoveď/nf, otázka/nf, veta/nf]
  help: [pomoc, pomôcť/v, nápoveda/nf, pomocník/nm, poradiť/v, návod/nm, čo vieš, čo dokážeš, čo môžem povedať, čo mám povedať,
         čo všetko vieš, čo všetko dokážeš, čo ti môžem povedať, čo všetko môžem povedať, čo všetko ti môžem povedať,
         čomu rozumieš, ako to funguje, ako ťa ovládať,
         ako sa to ovláda, neviem čo povedať, neviem čo mám povedať, s čím mi vieš pomôcť, s čím mi pomôžeš, čo sa dá ovládať,
         čo všetko môžem robiť, ako mi vieš pomôcť]
  thanks: [ďakujem, vďaka, díky, ďakujem pekne, super, výborne]
  commands: [príkazy, povely, možnosti, zoznam príkazov, zoznam povelov]
  which: [aké, aké sú, aké mám, ktoré]
  able: [robiť, urobiť, poznáš, ovládať, použiť, povedať, existujú, hlasové, dostupné]
  cancel: [zrušiť/v, stop, nič, nechaj tak, nechaj to tak, nechaj to, nechajte to tak, zabudni na to, storno, koniec, stornovať/v,
           to je jedno, prestať/v, zabudni, nechaj to byť, kašli na to, vykašli sa na to, skončiť/v, ukončiť/v, ruším, už nič, nič nerob,
           nerob nič, zrušiť/v to celé]

actions:
  yes:
    say: [yes]
    reply: Dobre.
    examples: [áno, hej jasné, áno prosím, presne tak]
  no:
    say: [no]
    reply: Dobre, tak nie.
    examples: [nie, nie ďakujem, to nie je ono]
  undo:
    say:
      - put? undo change|done? as_before?
      - put? undo last change as_before?
      - cancel last change?
      - cancel done
      - put as_before change?
    reply: Vraciam to späť.
    examples: [späť, vráť to, daj to tak ako to bolo, zruš posledný príkaz]
  repeat:
    say:
      - repeat last? answer? pardon?
      - say again pardon?
      - pardon
    reply: Opakujem.
    examples: [zopakuj to, povedz to ešte raz, čo si povedal]
  help:
    say:
      - tell? help able?
      - tell|which commands able?
    reply: Povedzte napríklad „zapni rádio“, „je mi zima“ alebo „naviguj domov“.
    examples: [pomoc, čo všetko vieš, aké príkazy poznáš]
  cancel:
    say:
      - cancel change?
    reply: Zrušené.
    examples: [zrušiť, nechaj to tak, zabudni na to]

questions:
  thanks:
    say: thanks
    answer: Rado sa stalo.
    examples: [ďakujem]

refuse:
  - nie je to pravda
  - dobre sme sa najedli
  - nevrátiš mi to: negated
  - pomôž mu
  - zo stop auto
  - zopakuj zo ma

pronounce:
  ok: [okej, oká]
