# A full stop after one of these, or after an initial, ends a sentence only before a sentence opener.
abbreviations: >-
  mr mrs ms dr prof st mt ft jr sr inc ltd co corp bros no nos vol op vs v etc e.g i.e cf c ca b d r fl approx
  rev hon gen col lt capt sgt maj gov sen rep pres messrs ph.d dept est fig pp lit $month_abbreviations
sentence_openers: >-
  He She It They We You His Her Its Their Our The This That These Those There In On At After Before During
  However Although When While Since As An Born Following From By For With If Some
