# Words that are no part of a topic, unless a name has them inside.
stop_words: >-
  $articles $demonstratives $personal_pronouns -him $third_person_possessives my our your s $question_words
  $auxiliaries $forms_of_be $simple_prepositions $conjunctions no nor not
  about after all also any as before between during each here if into many more most much please so some than
  there under while
  list name show tell describe explain define compare mean means work works kind type sort
# May stand between the capitalised words of one name.
name_joiners: of the for & $name_particles
