format: 1
device: sunroof

words:
  sunroof: [strešný/a, šíber/nm, strecha/nf, panoráma/nf, panoramatický/a, šíbr, strešák/nm, horný/a, stropný/a okno/nn]
  slide_open: [odsunúť/v, odtiahnuť/v, vyklopiť/v, odklopiť/v, roztiahnuť/v, odkryť/v, stiahnuť/v]
  slide_shut: [zasunúť/v, zatiahnuť/v, zaklopiť/v, sklopiť/v, zakryť/v]
  filler: [dokorán, hore, späť, naspäť]

attributes:
  open: {label: Strešné okno, shows: [otvorené, zatvorené], start: false}

actions:
  open:
    say:
      - open|slide_open sunroof window?
    sets: {open: true}
    reply: Otváram strešné okno.
    examples: [otvor strešné okno, odsuň šíber, otvor okno na streche]
  close:
    say:
      - close|slide_shut sunroof window?
    sets: {open: false}
    reply: Zatváram strešné okno.
    examples: [zavri šíber, zatvor strechu, zatiahni strešné okno]

questions:
  is_open:
    say: state opened sunroof window?
    answer: Strešné okno je {@open:otvorené,zatvorené}.
    examples: [je šíber zatvorený]

forms:
  šíber: [šíber, šíbra, šíbri, šíbrom, šíbru, šíbre]
