format: 1
device: fan

words:
  blow: [fúkať/v, nech fúka, nech to fúka, vetrať/v]
  faster: [rýchlejšie, rýchlejší/a]
  slower: [pomalšie, pomalší/a, jemnejšie]
  speed_up: [zrýchliť/v, roztočiť/v]
  slow_down: [spomaliť/v, stíšiť/v, pribrzdiť/v]
  air: [vzduch/nm]
  blows: [fúka, fučí, hučí ventilátor, ventilátor hučí, ventilátor fúka]
  let: [nech, aby]
  ease_off: [nefúkaj toľko, toľko nefúkaj, nefúkaj tak silno]
  noisy: [hlučný, hlučná, hlučné, silný, silná, silné, hučí]
  feeble: [slabý, slabá, slabé]
  is: [je]
  strongly: [silno, silne, prudko]
  weakly: [slabo, málo]
  filler: [o stupeň, o jeden stupeň, o jedna, o jeden, o úroveň, o jednu úroveň, o stupienok, na mňa]

slots:
  level:
    type: number
    min: 0
    max: 7
    ask: Na ktorý stupeň?
    say: [na $, $, na $ stupeň/nm, na stupeň $]
    values:
      7: [na maximum, naplno, na plno, na max, na plný výkon, maximálny/a, najvyšší/a, najsilnejšie, najsilnejší/a]
      1: [na minimum, minimálny/a, najnižší/a, najslabšie, najslabší/a]

attributes:
  level: {label: Ventilátor, start: 2, min: 0, max: 7, vss: Vehicle.Cabin.HVAC.Station.Row1.Driver.FanSpeed, vss_scale: 14.2857}

actions:
  set:
    say:
      - put|on|raise|lower|slow_down|speed_up? blowing|blow step? $level step?
      - off blowing $level=0
      - off blow $level=0
    sets: {level: $level}
    reply: Ventilátor na stupni {level}.
    examples:
      - nastav ventilátor na trojku: {level: 3}
      - fúkanie na tretí stupeň: {level: 3}
      - ventilátor naplno: {level: 7}
      - daj ventilátor na nulu: {level: 0}
      - vypni ventilátor: {level: 0}
  up:
    say:
      - raise|speed_up step? blowing more?
      - put|on? blowing|blow step? more|faster
      - let blows more|faster
      - put? more air
      - raise air
      - on blowing
    complaints:
      - too? weakly blows
      - blowing is too? feeble
    sets: {level: +1}
    reply: Zosilňujem ventilátor.
    examples: [pridaj ventilátor, fúkaj silnejšie, zvýš rýchlosť ventilátora o stupeň]
  down:
    say:
      - lower|slow_down step? blowing less?
      - put|on? blowing|blow step? less|slower
      - let blows less|slower
      - put? less air
      - lower air
      - ease_off
    complaints:
      - too strongly? blows
      - strongly blows
      - blowing is? too? noisy
    sets: {level: -1}
    reply: Zoslabujem ventilátor.
    examples: [uber ventilátor, menej fúkaj, príliš to fúka, "ventilátor hučí, stíš ho"]

questions:
  level:
    say: what_is blowing state? step?
    answer: Ventilátor je na stupni {@level}.
    examples: [na koľko je ventilátor]

refuse:
  - ventilátor na osmičku: out_of_range
  - vonku silno fúka
