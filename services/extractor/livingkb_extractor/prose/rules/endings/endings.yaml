# How English says that a job or a membership is over. Each list is words parted by spaces.
# `$name` is a list of `livingkb_english`.

verbs:
  # The holder is the subject: "resigned from Velmor", "quit Velmor".
  resigning: resign quit retire
  # These end only an office.
  stepping: step_down step_aside stand_down stand_aside
  # The holder is the object: "was fired by Velmor", "Velmor laid her off".
  dismissing: fire dismiss sack terminate oust lay_off
  expelling: expel
  # These are said of places and visits too.
  leaving: leave depart withdraw
# "Stopped working for Velmor"
stopping: stop cease quit
# What one resigns or leaves: "her job at Velmor".
posts: job post position role employment membership
# "A former member", "formerly worked for"
former: $past_adjectives -defunct $past_adverbs
# What one can only leave as its employee.
firms: company corporation firm startup corp gmbh inc llc ltd plc

# All that may stand beside "left" if it is to be for good.
lasting_adverbs: >
  abruptly ago already also eventually finally just later now permanently quietly recently since subsequently
  suddenly then unexpectedly voluntarily
lasting_times: year month week $seasons -fall
reasons: after following amid because when before as over due
next_steps: join found start become work pursue launch lead study
# A sentence with one of these takes the ending back, or makes it a pause.
returns: again back briefly reinstate rehire rejoin return temporarily
