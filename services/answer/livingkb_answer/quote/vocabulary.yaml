# Each list is words parted by spaces; "_" joins the words of one entry. Case and endings are ignored.
# `$name` is a list of `livingkb_english`.

# Words that say nothing of what a question is about.
filler: >
  $articles $demonstratives there here $personal_pronouns $third_person_possessives $first_person_pronouns
  $second_person_pronouns -yourself hers theirs it's $first_person_contractions one ones $indefinite_pronouns people
  $auxiliaries $forms_of_be done doing having need ought supposed allowed able expected get gets got getting give
  given take takes took go goes going make made let put use $question_words what's who's where's whether
  $simple_prepositions about as into onto up out off over per $conjunctions if so than then also
  any some each every all such much many more very really just actually usually typically exactly still ever please
  tell know want like think ok okay possible kind sort type name named called known happen happens happened
  thing things stuff way while during find mean means meant stand stands say says said referred often main whenever other besides
  de da di van von der

# Words that stand for whoever wrote the document, or are implied by its being a policy.
implied: company employer organization organisation firm policy rule rules employee staff offer provide

# The asker, who is never in the document.
personal: $first_person_pronouns $first_person_contractions $second_person_pronouns -yours -yourself

# Openings that ask nothing, and do not make a question personal or one of yes or no.
courtesies: >
  $courtesies hi hello hey can_you_please_tell_me remind_me do_we_know does_anyone_know i_need_to_know
  i'd_like_to_know i_would_like_to_know i_was_wondering quick_question

auxiliaries: $auxiliaries $negative_contractions -hasn't -haven't -hadn't -couldn't -wouldn't -shouldn't

forms_of_be: $forms_of_be

question_words: $question_words what's who's where's

negations: $negations $negative_contractions

# What marks a sentence as no more than talk.
hearsay: some_claim some_say some_people_claim some_people_say rumour rumor allegedly supposedly purportedly

# Each line is ways to say one thing at work. A question's word may be restated as one that a statement uses.
synonyms:
  - vacation pto paid_time_off annual_leave holiday_allowance holiday_entitlement time_off days_off
  - sick_leave sick_days sick_time sick_pay
  - sick ill unwell
  - chronic long-term
  - parental_leave maternity_leave paternity_leave parent_leave family_leave baby_leave adoption_leave
  - parent mother father mom mum dad
  - child kid baby children newborn dependent dependant
  - bereavement funeral compassionate_leave
  - grandparent grandmother grandfather grandma grandpa
  - sibling brother sister
  - jury_duty jury_service
  - holiday public_holiday bank_holiday day_off
  - accrue earn build_up accumulate bank
  - roll_over carry_over rollover carry_forward
  - salary pay wage earn compensation paycheck base_pay
  - raise pay_rise salary_increase
  - reimburse pay_for cover pay_back refund subsidize expense
  - budget allowance stipend
  - equity stock shares stock_options rsu
  - health_insurance medical_coverage health_plan medical_plan healthcare medical_insurance health_coverage
  - premium cost
  - dental dentist teeth
  - vision eye_care glasses optician
  - 401k 401(k) retirement_plan pension
  - waive opt_out decline
  - learning training education professional_development course study
  - speak give_a_talk present talk
  - travel flight trip airfare
  - hotel lodging accommodation
  - remote remotely wfh from_home telecommute telework
  - coworking co-working
  - manager boss supervisor line_manager
  - coworker colleague teammate co-worker
  - one_on_one 1:1 1-on-1 one-to-one
  - terminate fire dismiss sack let_go
  - terminate quit resign
  - layoff redundancy laid_off
  - approval permission sign-off authorization
  - notice heads_up warning
  - notify tell inform report
  - in_advance ahead beforehand early
  - schedule book arrange
  - reschedule move postpone
  - complaint grievance
  - retaliation get_in_trouble punish reprisal
  - harassment bullying
  - alcohol beer wine drink booze
  - drug marijuana cannabis weed
  - performance_review appraisal performance_evaluation
  - review adjust revise
  - candidate applicant
  - interview interview_round
  - position job role opening vacancy
  - hire recruit new_hire
  - referral refer recommend
  - first_day day_one start_date
  - start begin kick_in take_effect
  - finish complete end
  - arrive show_up get_in come_in
  - return come_back
  - respond reply response answer get_back
  - hours working_hours workweek work_week
  - computer laptop device
  - virus malware
  - password passphrase credentials
  - email e-mail mail
  - internet web website site browsing online
  - monitor track watch
  - dm direct_message private_message
  - call dial phone
  - cafe coffee_shop
  - hr human_resources people_team
  - nda non-disclosure_agreement confidentiality_agreement
  - dress_code attire
  - hackathon hack_week hack_day
  - goal objective target
  - engineer developer programmer technical
  - year annual annually yearly
  - day daily
  - buy purchase bought acquire
  - die pass_away
  - born birthplace place_of_birth
  - refund money_back
  - maximum limit up_to at_most
  - tv television
  - big large size
  - fast quick quickly soon

# A question with a word on the left turns on it, so the answer must have one from either side.
events:
  born birthplace birthday: birth native née b newborn childbirth
  die died death deathplace pass_away: dying dead killed murdered assassinated executed perish drowned suicide
  buried burial: grave interred tomb
  live residence: reside resident home settle move inhabit inhabitant population
kin:
  husband wife spouse marry married: marriage widow wed partner dependent
  father dad: parent
  mother mom mum: parent
  son daughter: child children dependent
  brother sister sibling: ""
order:
  first earliest: initial initially original originally began inaugural 1st
  the_last final latest: last recent recently finally ended
  previous former: previously formerly past earlier before predecessor preceded
measures:
  how_high how_tall: high tall height altitude elevation above rises stands
  how_wide: wide width across
  how_deep: deep depth below
  how_heavy: heavy weigh weight mass
  how_often: every each per times once twice annual yearly quarterly monthly weekly daily hourly regular always never
groups:
  part-time: ""
  intern internship: ""
  contractor freelancer: ""

# What a question about an event may call its place or time.
places: place city town village country state region province county location area part world date year day

# Words that say for whom, where or when something holds.
scopes: in for on at

possessives: $third_person_possessives whose

# Verbs whose two ends cannot change places.
directed: >
  cause lead produce trigger prevent treat own acquire buy found depend require manage replace succeed
  precede follow defeat beat kill contain include inhibit supply employ teach invade influence

# What makes a sentence an exception to its neighbour, or narrows it.
exceptions: >
  except exception unless limited does_not_apply do_not_apply not_eligible ineligible excluded

# Words that open a sentence which leans on the one before.
anaphors: $third_person_subjects $demonstratives $third_person_possessives such

# Words that tie an exception to the sentence before it.
contrasts: however but except exception exceptions unless

determiners: $articles $third_person_possessives

# For each way to ask, words of which the answer must have one, if it has no number.
expects:
  - asks: when what_year which_year what_date what_day what_time what_month what_century what_decade how_often
    words: >
      $months $weekdays $seasons $time_units today tomorrow yesterday century decade annual annually yearly quarter
      quarterly monthly weekly daily morning evening night noon when whenever after before during until once since
      while time period era age ago soon immediately always never if following upon
  - asks: how_many how_much how_long how_old how_far how_tall what_percentage what_percent what_proportion
    words: >
      no none half third quarter dozen hundred thousand million billion twice once single both few several many most
      all much unlimited free full $time_units century decade until

# Ways to ask that a span of these words and numbers alone does not answer.
not_of_time: where who why how_do how_does how_can how_to how_much_is how_much_are how_much_does
durations: $time_units within after before business working
