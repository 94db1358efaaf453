format: 1
device: cabin_light

words:
  # "Svetlá" alone are the headlights, which no voice command switches.
  light: [svetlo, osvetlenie/nn, svetielko/nn, lampička/nf, lampa/nf, svetla, svetlom, stropnica/nf, žiarovka/nf]
  lights: [svetlá]
  inside: [kabína/nf, interiér/nm, vnútorný/a, vnútri, vo vnútri, interiérový/a, stropný/a, na strope, kabínový/a, dnu, na čítanie, u mňa,
           nad hlavou, nado mnou]
  light_up: [rozsvietiť/v, zasvietiť/v, zažať/v, posvietiť/v, osvetliť/v, rozsvecovať/v, svietiť/v, rozžať/v]
  put_out: [zhasnúť/v, zhasínať/v, pozhasínať/v, zahasiť/v, zhasiť/v]
  dark: [je tu tma, tu je tma, v aute je tma, je v aute tma]

attributes:
  lit: {label: Svetlo, start: false, vss: Vehicle.Cabin.Light.IsDomeOn}

actions:
  on:
    say:
      - on|put|want light inside?
      - light_up light? inside?
      - on|light_up lights inside
      - light inside
    complaints:
      - dark
    sets: {lit: true}
    reply: Rozsvecujem.
    examples: [zapni svetlo v kabíne, rozsvieť, zapni vnútorné osvetlenie, rozsvieť svetlá v interiéri]
  off:
    say:
      - off|done_with light inside?
      - put_out light? inside?
      - off|put_out lights inside
    sets: {lit: false}
    reply: Zhasínam.
    examples: [zhasni, vypni svetlo, zhasni tú lampičku]

refuse:
  - zapni svetlá
  - zapni diaľkové svetlá
  - vypni hmlové svetlo
