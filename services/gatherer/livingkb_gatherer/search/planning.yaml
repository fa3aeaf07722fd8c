# How a request for sources is worded. Each entry is a regular expression, matched without regard to case.
courtesy: '(?:please |can you |could you |i (?:want|need|would like)(?: to)? )*'
# After these, whatever follows is the topic. The others may begin a title, as in "Get Out".
seeking: gather|find|fetch|look for|look up|search for
getting: get|collect|download|give|show|bring
modifiers: 'the|some|a few|all|only|up to|at most|no more than|top|first|best|good|more|latest|recent|most|relevant|reliable'
demanding: '(?:high|highest|top)[ -](?:priority|quality)|authoritative'
things: sources?|papers?|articles?|pages?|results?|documents?|references?|studies|material|content|information|everything
about: on|about|for|regarding|concerning|covering|related to
# A bare whole number is part of a topic, as in "priority 1 incidents".
priority: "(?:,? (?:and |but )?(?:only )?(?:with |of |having |at )?|^)(?:an? )?(?P<least>min(?:imum|\\.)?[ _])?priority\
  (?: of| is)? ?(?P<above>at least|above|over|>=?|=|:)? ?(?P<number>-?\\d*\\.?\\d+)(?P<percent> ?%)?\
  (?: or (?:more|higher|above))?"
trailing_count: "[,;]? \\(?(?:and |but )?(?:with )?\
  (?:max(?:imum|\\.)?(?:[ _]sources)?(?: of)?|at most|up to|no more than|limit(?:ed)?(?: to)?)[ =:]+\
  (?P<number>NUMBER)(?: (?:THINGS))?\\)?$"
