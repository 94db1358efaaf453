# A coffee maker that takes orders in English: see docs/models.md.
format: 1
device: coffee_maker

words:
  order: [can i get a, can i have a, may i have a, i'd like a, i want a, get me a, give me a, make me a, brew a,
          can i get an, can i have an, may i have an, i'd like an, i want an, get me an, give me an, make me an, brew an, a, an]

slots:
  drink:
    type: choice
    ask: Which drink?
    values:
      coffee: coffee
      drip coffee: drip coffee
      house coffee: house coffee
      iced coffee: iced coffee
      espresso: espresso
      americano: americano
      cappuccino: cappuccino
      latte: latte
      mocha: mocha
      iced mocha: iced mocha
  size:
    type: choice
    values:
      small: small
      medium: medium
      large: large
      eight ounce: eight ounce
      twelve ounce: twelve ounce
      sixteen ounce: sixteen ounce
      twenty ounce: twenty ounce
  roast:
    type: choice
    values:
      light roast: light roast
      medium roast: medium roast
      dark roast: dark roast
  shots:
    type: choice
    values:
      single shot: single shot
      double shot: double shot
      triple shot: triple shot
  milk:
    type: choice
    values:
      milk: [with milk, and milk]
      a little bit of milk: [with a little bit of milk, and a little bit of milk]
      a bit of milk: [with a bit of milk, and a bit of milk]
      some milk: [with some milk, and some milk]
      a lot of milk: [with a lot of milk, and a lot of milk]
      lots of milk: [with lots of milk, and lots of milk]
      skim milk: [with skim milk, and skim milk]
      a little bit of skim milk: [with a little bit of skim milk, and a little bit of skim milk]
      a bit of skim milk: [with a bit of skim milk, and a bit of skim milk]
      some skim milk: [with some skim milk, and some skim milk]
      a lot of skim milk: [with a lot of skim milk, and a lot of skim milk]
      lots of skim milk: [with lots of skim milk, and lots of skim milk]
      whole milk: [with whole milk, and whole milk]
      a little bit of whole milk: [with a little bit of whole milk, and a little bit of whole milk]
      a bit of whole milk: [with a bit of whole milk, and a bit of whole milk]
      some whole milk: [with some whole milk, and some whole milk]
      a lot of whole milk: [with a lot of whole milk, and a lot of whole milk]
      lots of whole milk: [with lots of whole milk, and lots of whole milk]
      soy milk: [with soy milk, and soy milk]
      a little bit of soy milk: [with a little bit of soy milk, and a little bit of soy milk]
      a bit of soy milk: [with a bit of soy milk, and a bit of soy milk]
      some soy milk: [with some soy milk, and some soy milk]
      a lot of soy milk: [with a lot of soy milk, and a lot of soy milk]
      lots of soy milk: [with lots of soy milk, and lots of soy milk]
      almond milk: [with almond milk, and almond milk]
      a little bit of almond milk: [with a little bit of almond milk, and a little bit of almond milk]
      a bit of almond milk: [with a bit of almond milk, and a bit of almond milk]
      some almond milk: [with some almond milk, and some almond milk]
      a lot of almond milk: [with a lot of almond milk, and a lot of almond milk]
      lots of almond milk: [with lots of almond milk, and lots of almond milk]
      cream: [with cream, and cream]
      a little bit of cream: [with a little bit of cream, and a little bit of cream]
      a bit of cream: [with a bit of cream, and a bit of cream]
      some cream: [with some cream, and some cream]
      a lot of cream: [with a lot of cream, and a lot of cream]
      lots of cream: [with lots of cream, and lots of cream]
  sugar:
    type: choice
    values:
      sugar: [with sugar, and sugar]
      a little bit of sugar: [with a little bit of sugar, and a little bit of sugar]
      a bit of sugar: [with a bit of sugar, and a bit of sugar]
      some sugar: [with some sugar, and some sugar]
      a lot of sugar: [with a lot of sugar, and a lot of sugar]
      lots of sugar: [with lots of sugar, and lots of sugar]
      brown sugar: [with brown sugar, and brown sugar]
      a little bit of brown sugar: [with a little bit of brown sugar, and a little bit of brown sugar]
      a bit of brown sugar: [with a bit of brown sugar, and a bit of brown sugar]
      some brown sugar: [with some brown sugar, and some brown sugar]
      a lot of brown sugar: [with a lot of brown sugar, and a lot of brown sugar]
      lots of brown sugar: [with lots of brown sugar, and lots of brown sugar]
      sweetener: [with sweetener, and sweetener]
      a little bit of sweetener: [with a little bit of sweetener, and a little bit of sweetener]
      a bit of sweetener: [with a bit of sweetener, and a bit of sweetener]
      some sweetener: [with some sweetener, and some sweetener]
      a lot of sweetener: [with a lot of sweetener, and a lot of sweetener]
      lots of sweetener: [with lots of sweetener, and lots of sweetener]

actions:
  brew:
    # Terms are understood in any order. These lines tell the recogniser which orders to expect.
    say:
      - order $size? $roast? $shots? $drink $milk $sugar
      - order $shots $size? $roast? $drink $sugar $milk?
      - order $roast $shots? $size? $drink $sugar? $milk?
      - order $size $shots? $roast? $drink $milk? $sugar?
      - order $roast $size $shots? $drink $sugar $milk
      - order $shots $roast $size? $drink $milk? $sugar?
      - order $size? $roast? $shots? $drink $milk? $sugar?
    reply: "One[ {size}][ {roast}][ {shots}] {drink}[ {milk}][ {sugar}]."
    examples:
      - i'd like a large latte with soy milk: {size: large, drink: latte, milk: soy milk}
      - a double shot espresso: {shots: double shot, drink: espresso}

refuse:
  - don't make me a coffee: negated

# A model of letters writes a word that it never learnt as it sounds.
pronounce:
  americano: [americano, amerikano]
  cappuccino: [cappuccino, capachino, capicino]
  latte: [latte, latay, lotta]
  mocha: [mocha, moka, moca, marka]
  iced: [iced, ice, eyes]
  roast: [roast, rose, rost]
  ounce: [ounce, ouns, ons]
  eight: [eight, ate]
  triple: [triple, tripple]
  whole: [whole, hole]
  soy: [soy, soi]
  almond: [almond, amond, omna]
  house: [house, hous, hars]
  twelve: [twelve, twel, tavl]
  cream: [cream, crem]
  milk: [milk, melk, mil]
  lots: [lots, loks]
  sugar: [sugar, shuger, shur]
  sweetener: [sweetener, sweetner]
