# What is said in a car that is no command. A recogniser that lacked these words would hear commands in their place.
format: 1

words:
  # Any of these, unless the wording has a place for it, shows that the talk is of another time, place or thing.
  # A phrase of several words does so even if the wording has a place for each of them.
  foreign: [
    # another time, a condition, a report or a question
    včera, zajtra, keď, ak, keby, či, ako, prečo, kto, kedy, vraj, neskôr, minule, vždy, často, občas, niekedy, obvykle, zvyčajne,
    večer, ráno, poobede, pozajtra, predvčerom, vlani, nedávno, až, kým, pokiaľ, akonáhle, hovorí, hovoria, vraví, pýta, myslíš, sám, sama,
    samo, alebo, budúci/a, víkend/nm, týždeň/nm, mesiac/nm, pondelok, utorok, stredu, štvrtok, piatok, sobotu, nedeľu, minúta/nf, hodina/nf,
    rok, roka, roky, rokov, leto, lete, zime, jar, jeseň, možno, hádam, som, sme,
    dnes, dneska, asi, snáď, zrejme, kedysi, načo, dovolenka/nf, vianoce, počas, po práci, po robote, po obede, raz by,
    potom pôjdeme, pôjdeš do, pôjdete do,
    # another person, or another place's weather
    deti, je mu, mu je, je jej, jej je, tam je, je tam, konečne je, pekne teplo, potrebujem pauzu,
    # another place
    doma, kuchyňa/nf, izba/nf, obývačka/nf, spálňa/nf, kúpeľňa/nf, garáž/nf, pivnica/nf, byt/nm, chata/nf, balkón/nm, chodba/nf, škola/nf,
    kancelária/nf, chalupa/nf, dielňa/nf, hotel/nm, v dome, v práci, v robote,
    # what a voice must not work, and things outside the car
    dvere, dverí, dverách, kufor/nm, kapota/nf, motor/nm, brzda/nf, brzdiť/v, zabrzdiť/v, volant/nm, plyn/nm, stierač/nm, zrkadlo/nn,
    zrkadielko/nn, tempomat/nm, autopilot/nm, smerovka/nf, hmlovka/nf, hmlový/a, diaľkový/a, stretávací/a, výstražný/a, parkovací/a,
    denný/a, obrysový/a, tlmený/a, brzdový/a, vonkajší/a, dlhé svetlo, tablet/nm, notebook, notebooku, slúchadlá, slúchadiel,
    reflektor/nm, zámok/nm, zamknúť/v, odomknúť/v, zatočiť/v, odbočiť/v, predbehnúť/v, cúvať/v, zatrúbiť/v, pás/nm, airbag/nm, alarm/nm,
    rýchlosť/nf, kamera/nf, masáž/nf, opierka/nf, operadlo/nn, clona/nf, roleta/nf, brána/nf, televízor/nm, televízia/nf, telka/nf, počítač/nm,
    práčka/nf, rúra/nf, chladnička/nf, sporák/nm, budík/nm, film/nm, video/nn, hra/nf, kniha/nf, noviny, rozprávka/nf, vtip/nm, mail,
    fotka/nf, peniaze, taxík/nm, pizza/nf, čaj/nm, voda/nf, polievka/nf, obed/nm, večera/nf, oči, ústa, ruka/nf, taška/nf, fľaša/nf,
    kúpiť/v, predať/v, opraviť/v, umyť/v, vymeniť/v, objednať/v, pripomenúť/v]

  other: [
    je, sú, bude, budú, budeš, budete, má, majú, máš, máte, máme, ide, idú, ideš, vie, viem, vieme, chce, chceš, chcú, môže, musí, musíš,
    on, ona, ono, oni, my, ti, ťa, teba, tebe, tebou, vám, vás, vami, nami, mnou, mňa, ich, jeho, nej, nich, ním, ňou, neho, nemu, seba, sebou,
    tvoj, tvoja, tvoje, náš, naša, naše, našej, váš, svoj, svoje, svoju, ktorý/a, taký/a, čo, kde, kam, odkiaľ, koho, komu, kým, čím, nič,
    nikto, niekto, niekde, všetci, po, za, pred, nad, pod, cez, medzi, proti, okolo, podľa, kvôli, u, o, stále, práve,
    skoro, dlho, dávno, vonku, von, dnu, blízko, naozaj, skutočne, takmer, veľa, málo, veľmi, strašne, hrozne, dosť, príliš, moc, fakt, vážne,
    zle, lepšie, horšie, pomaly, pomalšie, spolu, prepáč, pozor, pozri, počkaj, aha, ach, jaj, super, výborne, škoda, bohužiaľ, našťastie,
    dobrý/a, pekný/a, nový/a, starý/a, veľký/a, malý/a, zlý/a, krásny/a, dlhý/a, drahý/a, lacný/a, celý/a, mladý/a, plný/a, hrozný/a,
    blbý/a, hlúpy/a, otravný/a, obľúbený/a, čerstvý/a, červený/a, zelený/a, modrý/a, biely/a, čierny/a, zaujímavý/a, hotový/a,
    deň, dni, dňa, noc, noci, čas, času, počasie, slnko, dážď, sneh, vietor, hmla, búrka,
    človek, ľudia, ľudí, muž, žena, ženu, dieťa, chlapec, dievča, syn, dcéra, brat, sestra, sused, suseda, kolega, kolegyňa, priateľ,
    kamarátka, rodičia, dedko, pes, psa, mačka, mesto, meste, dedina, ulica, ulici, obchod, obchode, obchodu, les, hory, more, most, rieka,
    diaľnica, diaľnici, križovatka, semafor, kamión, autobus, vlak, bicykel, polícia, policajti, nehoda, premávka, servis, kľúče, okuliare,
    bunda, topánky, chlieb, mlieko, káva, kávu, pivo, víno, mäso, koláč, darček, narodeniny, svadba, futbal, hokej,
    zápas, koncert, kino, kina, divadlo, reklama, reklamy, porada, stretnutie, problém, nápad, pravda, pravdu, vec, veci, život, svet, hlava,
    cena, eur, euro, pokoj, chuť, strach, vzduch, hluk, smrad, prievan, rád, rada, radi, páči, vyzerá, stojí, robí, robíš, robím, myslím,
    vidím, vidíš, vidieť, počuješ, počuť, rozumiem, dúfam, pamätáš, poznáš, býva, bývam, pracuje, čaká, čakám, svieti, padá, beží, funguje,
    trvá, zdá, patrí, sedí, spieva, varí, milujem, ľúbim, teším, bojím, smrdí, bolí, spať, jesť, piť, robiť, čakať, dýchať, rozprávať,
    sústrediť, čítať, mať, byť, bol, bola, bolo, boli, mal, mala, mali, šiel, išiel, išla, išli, prišiel, prišla, videl, videla, počul,
    hovoril, hovorila, hovorili, vravel, myslel, zabudol, zabudla, stalo, pokazil, pokazilo, pokazila, hrali, nechal, nechala, nemá,
    nejde, nefunguje, nevadí, nemôžem, nerozumiem, zapnuté, zapnutá, zapnutý, vypnuté, vypnutá, vypnutý, otvorené, zatvorené, zavreté,
    pokazené, pokazená]

pronounce:
  airbag: [érbeg]
  mail: [mejl]
  notebook: [noutbuk]
  notebooku: [noutbuku]
  pizza: [pica]
