# An analyst's questions, by file and kind. They may be read while tuning.
# They are model-written and model-labelled, and were written without sight of the parser or of any answer.
# A question's gold is the result of its SQL over the tables of copies.py.

countries.csv:
  lookups:
    What is the capital of Mongolia?:
      SELECT capital FROM countries WHERE name = 'Mongolia'
    Which currency does Hungary use?:
      SELECT item FROM countries JOIN currencies USING (cca3) WHERE name = 'Hungary'
    How big is Kenya?:
      SELECT area FROM countries WHERE name = 'Kenya'
    What languages are spoken in Belgium?:
      SELECT item FROM countries JOIN languages USING (cca3) WHERE name = 'Belgium'
    official name of Bolivia:
      SELECT [name.official] FROM countries WHERE name = 'Bolivia'
    Which countries border Spain?:
      SELECT neighbour FROM countries JOIN borders USING (cca3) WHERE name = 'Spain'
  filters:
    Which countries are in Central Asia?:
      SELECT name FROM countries WHERE subregion = 'Central Asia'
    List all countries that use the XOF currency:
      SELECT name FROM countries JOIN currencies USING (cca3) WHERE item = 'XOF'
    Where is Portuguese spoken?:
      SELECT name FROM countries JOIN languages USING (cca3) WHERE item = 'Portuguese'
    Which country has Lima as its capital?:
      SELECT name FROM countries WHERE capital = 'Lima'
    Show the landlocked countries:
      SELECT name FROM countries WHERE landlocked = 1
    Which country uses the .ch tld?:
      SELECT name FROM countries WHERE tld = '.ch'
  counts:
    How many countries are in Africa?:
      SELECT count(*) FROM countries WHERE region = 'Africa'
    How many countries are UN members?:
      SELECT count(*) FROM countries WHERE unMember = 1
    Number of countries using EUR:
      SELECT count(*) FROM countries JOIN currencies USING (cca3) WHERE item = 'EUR'
    How many countries does Brazil border?:
      SELECT count(*) FROM countries JOIN borders USING (cca3) WHERE name = 'Brazil'
    How many different subregions are there?:
      SELECT count(DISTINCT subregion) FROM countries WHERE subregion != ''
    In how many countries is French spoken?:
      SELECT count(*) FROM countries JOIN languages USING (cca3) WHERE item = 'French'
  superlatives:
    What is the largest country in Africa?:
      SELECT name FROM countries WHERE region = 'Africa' ORDER BY area DESC LIMIT 1
    Which country in South America has the smallest area?:
      SELECT name FROM countries WHERE subregion = 'South America' ORDER BY area LIMIT 1
    Top 5 countries by area:
      SELECT name FROM countries ORDER BY area DESC LIMIT 5
    Which region has the most countries?:
      SELECT region FROM countries GROUP BY region ORDER BY count(*) DESC LIMIT 1
    Which country has the most borders?:
      SELECT name FROM countries JOIN borders USING (cca3) GROUP BY name ORDER BY count(*) DESC LIMIT 1
    What is the capital of the biggest landlocked country?:
      SELECT capital FROM countries WHERE landlocked = 1 ORDER BY area DESC LIMIT 1
  comparisons:
    Which is bigger, France or Spain?:
      SELECT name FROM countries WHERE name IN ('France', 'Spain') ORDER BY area DESC LIMIT 1
    Which countries have an area over 3 million?:
      SELECT name FROM countries WHERE area > 3000000
    Which countries are larger than India?:
      SELECT name FROM countries WHERE area > (SELECT area FROM countries WHERE name = 'India')
    How much larger is Germany than Poland?:
      SELECT max(area) - min(area) FROM countries WHERE name IN ('Germany', 'Poland')
    How many countries have an area between 100,000 and 200,000?:
      SELECT count(*) FROM countries WHERE area BETWEEN 100000 AND 200000
  two conditions:
    Which European countries are landlocked?:
      SELECT name FROM countries WHERE region = 'Europe' AND landlocked = 1
    Which countries in Africa speak Portuguese?:
      SELECT name FROM countries JOIN languages USING (cca3) WHERE region = 'Africa' AND item = 'Portuguese'
    How many countries in Asia have an area above 1,000,000?:
      SELECT count(*) FROM countries WHERE region = 'Asia' AND area > 1000000
    Countries outside Europe that use EUR:
      SELECT name FROM countries JOIN currencies USING (cca3) WHERE region != 'Europe' AND item = 'EUR'
    Which countries border both France and Germany?:
      SELECT name FROM countries JOIN borders USING (cca3) WHERE item IN ('FRA', 'DEU') GROUP BY name HAVING count(*) = 2
    Which countries in the Caribbean are not independent?:
      SELECT name FROM countries WHERE subregion = 'Caribbean' AND independent = 0
  aggregates:
    What is the total area of South America?:
      SELECT sum(area) FROM countries WHERE subregion = 'South America'
    Average area of countries in Western Europe:
      SELECT avg(area) FROM countries WHERE subregion = 'Western Europe'
    What is the combined area of Norway and Sweden?:
      SELECT sum(area) FROM countries WHERE name IN ('Norway', 'Sweden')
    What is the median area of African countries?:
      SELECT area FROM countries WHERE region = 'Africa' ORDER BY area LIMIT 1 OFFSET 29
    Which region has the largest total area?:
      SELECT region FROM countries GROUP BY region ORDER BY sum(area) DESC LIMIT 1

sp500_constituents.csv:
  lookups:
    What sector is Nvidia in?:
      SELECT sector FROM companies WHERE name = 'Nvidia'
    Where is Boeing headquartered?:
      SELECT headquarters FROM companies WHERE name = 'Boeing'
    What's the ticker for Costco?:
      SELECT symbol FROM companies WHERE name = 'Costco'
    When was Microsoft founded?:
      SELECT founded FROM companies WHERE name = 'Microsoft'
    When was Airbnb added to the index?:
      SELECT added FROM companies WHERE name = 'Airbnb'
    CIK of Walmart:
      SELECT cik FROM companies WHERE name = 'Walmart'
  filters:
    Which companies are in the Energy sector?:
      SELECT name FROM companies WHERE sector = 'Energy'
    List the companies headquartered in Seattle, Washington:
      SELECT name FROM companies WHERE headquarters = 'Seattle, Washington'
    Show me all the biotechnology companies:
      SELECT name FROM companies WHERE industry = 'Biotechnology'
    Which company has the symbol LLY?:
      SELECT name FROM companies WHERE symbol = 'LLY'
    Which companies were added in 2021?:
      SELECT name FROM companies WHERE added LIKE '2021%'
    Who is based in Memphis?:
      SELECT name FROM companies WHERE headquarters LIKE 'Memphis,%'
  counts:
    How many companies are in the Health Care sector?:
      SELECT count(*) FROM companies WHERE sector = 'Health Care'
    How many companies are based in Texas?:
      SELECT count(*) FROM companies WHERE headquarters LIKE '%, Texas'
    How many sectors are there?:
      SELECT count(DISTINCT sector) FROM companies
    Number of semiconductor companies:
      SELECT count(*) FROM companies WHERE industry = 'Semiconductors'
    How many companies joined the index in 2019?:
      SELECT count(*) FROM companies WHERE added LIKE '2019%'
    How many constituents are in the list?:
      SELECT count(*) FROM companies
  superlatives:
    What is the oldest company?:
      SELECT name FROM companies ORDER BY founded LIMIT 1
    Which sector has the most companies?:
      SELECT sector FROM companies GROUP BY sector ORDER BY count(*) DESC LIMIT 1
    Which company was added most recently?:
      SELECT name FROM companies ORDER BY added DESC LIMIT 1
    What's the most common headquarters location?:
      SELECT headquarters FROM companies GROUP BY headquarters ORDER BY count(*) DESC LIMIT 1
    Which Health Care company was founded first?:
      SELECT name FROM companies WHERE sector = 'Health Care' ORDER BY founded LIMIT 1
    Give me the three oldest Financials companies:
      SELECT name FROM companies WHERE sector = 'Financials' ORDER BY founded LIMIT 3
  comparisons:
    Which is older, Intel or Microsoft?:
      SELECT name FROM companies WHERE name IN ('Intel', 'Microsoft') ORDER BY founded LIMIT 1
    Which companies were founded before 1820?:
      SELECT name FROM companies WHERE founded < 1820
    How many companies were added after 2020?:
      SELECT count(*) FROM companies WHERE added >= '2021-01-01'
    Which was added to the index earlier, Netflix or Nvidia?:
      SELECT name FROM companies WHERE name IN ('Netflix', 'Nvidia') ORDER BY added LIMIT 1
    Does Energy or Utilities have more companies?:
      SELECT sector FROM companies WHERE sector IN ('Energy', 'Utilities') GROUP BY sector ORDER BY count(*) DESC LIMIT 1
  two conditions:
    Which Energy companies are headquartered in Houston, Texas?:
      SELECT name FROM companies WHERE sector = 'Energy' AND headquarters = 'Houston, Texas'
    How many Information Technology companies are in California?:
      SELECT count(*) FROM companies WHERE sector = 'Information Technology' AND headquarters LIKE '%, California'
    Utilities founded before 1900:
      SELECT name FROM companies WHERE sector = 'Utilities' AND founded < 1900
    Which Industrials were added in 2020?:
      SELECT name FROM companies WHERE sector = 'Industrials' AND added LIKE '2020%'
    List semiconductor companies based in Santa Clara:
      SELECT name FROM companies WHERE industry = 'Semiconductors' AND headquarters LIKE 'Santa Clara,%'
    How many companies are in Energy or Materials?:
      SELECT count(*) FROM companies WHERE sector IN ('Energy', 'Materials')
  aggregates:
    What is the average founding year of Utilities companies?:
      SELECT avg(founded) FROM companies WHERE sector = 'Utilities'
    What is the earliest founding year in the Energy sector?:
      SELECT min(founded) FROM companies WHERE sector = 'Energy'
    What's the latest date added?:
      SELECT max(added) FROM companies
    What percentage of companies are in Financials?:
      SELECT 100.0 * avg(sector = 'Financials') FROM companies
    Which sectors have more than 50 companies?:
      SELECT sector FROM companies GROUP BY sector HAVING count(*) > 50

us_executive.yaml:
  lookups:
    When was Abraham Lincoln born?:
      SELECT birthday FROM people WHERE last = 'Lincoln'
    What party did Millard Fillmore belong to?:
      SELECT party FROM terms WHERE last = 'Fillmore'
    What is Barack Obama's middle name?:
      SELECT middle FROM people WHERE last = 'Obama'
    When did Zachary Taylor's term start?:
      SELECT start FROM terms WHERE last = 'Taylor'
    bioguide id for James Madison:
      SELECT bioguide FROM people WHERE last = 'Madison'
    When did Herbert Hoover leave office?:
      SELECT end FROM terms WHERE last = 'Hoover'
  filters:
    Who were the Whigs?:
      SELECT name FROM terms WHERE party = 'Whig'
    Who took office by succession?:
      SELECT name FROM terms WHERE how = 'succession'
    Which people have the last name Johnson?:
      SELECT name FROM people WHERE last = 'Johnson'
    Who was born in 1946?:
      SELECT name FROM people WHERE birthday LIKE '1946%'
    Who was president in 1930?:
      SELECT name FROM terms WHERE type = 'prez' AND start < '1930-12-31' AND end > '1930-01-01'
    Which of them are female?:
      SELECT name FROM people WHERE gender = 'F'
  counts:
    How many people are in the file?:
      SELECT count(*) FROM people
    How many terms did Franklin Roosevelt serve?:
      SELECT count(*) FROM terms WHERE first = 'Franklin' AND last = 'Roosevelt'
    How many people have served as vice president?:
      SELECT count(DISTINCT name) FROM terms WHERE type = 'viceprez'
    How many were Whigs?:
      SELECT count(DISTINCT name) FROM terms WHERE party = 'Whig'
    How many terms began by succession?:
      SELECT count(*) FROM terms WHERE how = 'succession'
    How many people are named James?:
      SELECT count(*) FROM people WHERE first LIKE 'James%'
  superlatives:
    Who was born first?:
      SELECT name FROM people ORDER BY birthday LIMIT 1
    Who is the youngest person?:
      SELECT name FROM people ORDER BY birthday DESC LIMIT 1
    Who was the first Republican president?:
      SELECT name FROM terms WHERE party = 'Republican' AND type = 'prez' ORDER BY start LIMIT 1
    Which party has held the most terms?:
      SELECT party FROM terms GROUP BY party ORDER BY count(*) DESC LIMIT 1
    What is the most common last name?:
      SELECT last FROM people GROUP BY last ORDER BY count(*) DESC LIMIT 1
    Who most recently took office by succession?:
      SELECT name FROM terms WHERE how = 'succession' ORDER BY start DESC LIMIT 1
  comparisons:
    Who was born earlier, Ronald Reagan or Richard Nixon?:
      SELECT name FROM people WHERE last IN ('Reagan', 'Nixon') ORDER BY birthday LIMIT 1
    Who was born before 1750?:
      SELECT name FROM people WHERE birthday < '1750-01-01'
    Who is younger than Barack Obama?:
      SELECT name FROM people WHERE birthday > (SELECT birthday FROM people WHERE last = 'Obama')
    How many people were born after 1900?:
      SELECT count(*) FROM people WHERE birthday >= '1901-01-01'
    Who served more terms, Grover Cleveland or Benjamin Harrison?:
      SELECT name FROM terms WHERE first IN ('Grover', 'Benjamin') GROUP BY name ORDER BY count(*) DESC LIMIT 1
  two conditions:
    Which presidents were Whigs?:
      SELECT name FROM terms WHERE type = 'prez' AND party = 'Whig'
    Which Republicans came to office by succession?:
      SELECT name FROM terms WHERE party = 'Republican' AND how = 'succession'
    Democrats born after 1940:
      SELECT name FROM terms WHERE party = 'Democrat' AND birthday >= '1941-01-01'
    How many Republican presidents have there been?:
      SELECT count(DISTINCT name) FROM terms WHERE party = 'Republican' AND type = 'prez'
    Who served as both president and vice president?:
      SELECT name FROM terms GROUP BY name HAVING count(DISTINCT type) = 2
    Which vice presidents started a term after 2010?:
      SELECT name FROM terms WHERE type = 'viceprez' AND start >= '2011-01-01'
  aggregates:
    What is the total number of terms?:
      SELECT count(*) FROM terms
    What is the earliest start date of any term?:
      SELECT min(start) FROM terms
    What is the average number of terms per person?:
      SELECT 1.0 * count(*) / count(DISTINCT name) FROM terms
    Which parties are represented?:
      SELECT party FROM terms
    What is the latest birthday of any Democrat?:
      SELECT max(birthday) FROM terms WHERE party = 'Democrat'
