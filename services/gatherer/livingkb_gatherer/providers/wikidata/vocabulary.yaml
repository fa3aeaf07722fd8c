# An item's type, by the classes that it is an instance of (P31).
types:
  Person: [Q5]
  Organization:
    # organization, business, enterprise, public company, company, nonprofit, university, political party,
    # musical group, rock band, government agency, international organization, research institute
    [Q43229, Q4830453, Q6881511, Q891723, Q783794, Q163740, Q3918, Q7278, Q215380, Q5741069, Q327333, Q484652,
     Q31855]
  Place:
    # country, sovereign state, city, big city, town, village, human settlement, island, mountain, river, lake
    [Q6256, Q3624078, Q515, Q1549591, Q3957, Q532, Q486972, Q23442, Q8502, Q4022, Q23397]
  Event:
    # occurrence, event, war, battle, election
    [Q1190554, Q1656682, Q198, Q178561, Q40231]
  Work:
    # book, literary work, written work, scholarly article, film, album, painting
    [Q571, Q7725634, Q47461344, Q13442814, Q11424, Q482994, Q3305213]

# A statement with one of these qualifiers does not say its value plainly, and a claim would.
hedges:
  P1480: sourcing circumstances
  P5102: nature of statement
  P1310: statement disputed by
  P518: applies to part
  P1011: excluding
  P1319: earliest date
  P1326: latest date
  P8554: earliest end date

# A statement with one of these qualifiers no longer holds. Only "end time" says since when.
endings:
  P582: end time
  P12506: latest end date
  P3416: end period
  P1534: end cause
  P1264: valid in period
  P13884: end work
  P576: dissolved, abolished or demolished date
  P730: service retirement
  P2032: work period (end)
  P2669: discontinued date
  P3999: date of official closure
