# Words that are no part of a topic, unless a name has them inside.
function_words: >-
  a about after all also am an and any are as at be been before being between but by can could did do does during each
  for from had has have he her here his how i if in into is it its list many may me might more most much must my name no
  nor not of on or our please shall she should show so some tell than that the their them there these they this those to
  under us was we were what when where which while who whom whose why will with would you your s describe explain define
  compare mean means work works kind type sort
# May stand between the capitalised words of one name.
joiners: of the for de del della der di da du la le van von y al bin &
