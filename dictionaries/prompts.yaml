# What the dialogue says of its own. A name with _short is for an irritated driver.
format: 1

prompts:
  not_understood: Nerozumiem. Zopakujte to, prosím.
  not_understood_short: Ešte raz?
  not_understood_again: Stále nerozumiem. Skúste to povedať kratšie.
  not_understood_again_short: Prepáčte, ešte raz?
  pardon: Nerozumiem.
  give_up: Prepáčte, nedarí sa mi porozumieť. Skúste to, prosím, neskôr.
  give_up_short: Prepáčte, nejde to.
  did_you_mean: Mysleli ste „{words}“?
  did_you_mean_short: "{words}?"
  then_not: Dobre.
  what_then: Dobre. Čo mám urobiť?
  what_then_short: Čo teda?
  which: Čo presne?
  choice: "{first}, alebo {last}?"
  too_many: Takých mám viac. Povedzte celý názov alebo meno.
  ordinals: prvý prvá prvú prvé prvému prvej druhý druhá druhú druhé druhému druhej tretí tretia tretiu tretie tretiemu tretej
  unknown_name: To v zozname nemám.
  out_of_range: Dá sa nastaviť {min} až {max}.
  off_step: Dá sa nastaviť {min} až {max}, s krokom {step}.
  wrong_length: Také číslo nemôže byť.
  say_yes: Potvrďte to, prosím, slovom „áno“.
  doubt: Nie je to ono?
  revert: Mám to vrátiť?
  negated: Dobre, nechávam to tak.
  negated_short: Dobre.
  cancelled: Zrušené.
  nothing_asked: Na nič sa teraz nepýtam.
  nothing_to_undo: Nie je čo vrátiť.
  nothing_changed: Tým sa nič nezmenilo.
  one_at_a_time: Hovory a správy mi, prosím, povedzte po jednom.
  cannot_undo: To sa už nedá vrátiť.
  lacking: Toto auto to nemá.
  impossible: To sa teraz nedá.
  at_limit: Ďalej to už nejde.
  failed: Nepodarilo sa to.
  done: Hotovo.
  unknown_state: To teraz neviem.
  learn: Mám si to slovo zapamätať ako „{words}“?
  learnt: Zapamätané.
  learnt_unsaved: Teraz to neviem uložiť. Zatiaľ to platí len do konca jazdy.
