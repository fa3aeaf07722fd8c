# What tells places of one name apart.

# Under each kind of place, the words for it. Namesakes of different kinds are different places.
kinds:
  country: [country, nation]
  state: [state, province]
  county: [county]
  city: [city, town, village, municipality, capital]
  river: [river]
  lake: [lake]
  mountain: [mountain, peak]
  island: [island]

# The properties that say where anything is.
locating: [located_in, country]
# These come from tables' headers, and say so only of a place: a ticket has a "state" too.
locating_places: [state, province, county]
# The properties that name a place inside their subject.
containing: [capital]
# The properties whose value may be a kind of place.
classifying: [is_a, place_type]
