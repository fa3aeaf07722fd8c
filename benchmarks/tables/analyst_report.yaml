# An analyst's questions, by file and kind. They are for reporting: do not read them while tuning.
# They are model-written and model-labelled, and were written without sight of the parser or of any answer.
# A question's gold is the result of its SQL over the tables of copies.py.

countries.csv:
  lookups:
    What's the capital city of Uruguay?:
      SELECT capital FROM countries WHERE name = 'Uruguay'
    What currency is used in Thailand?:
      SELECT item FROM countries JOIN currencies USING (cca3) WHERE name = 'Thailand'
    area of Portugal:
      SELECT area FROM countries WHERE name = 'Portugal'
    Which languages do they speak in Finland?:
      SELECT item FROM countries JOIN languages USING (cca3) WHERE name = 'Finland'
    What subregion is Nepal in?:
      SELECT subregion FROM countries WHERE name = 'Nepal'
    What is the calling code for Norway?:
      SELECT callingCodes FROM countries WHERE name = 'Norway'
  filters:
    List the countries in Melanesia:
      SELECT name FROM countries WHERE subregion = 'Melanesia'
    Which countries have CHF as a currency?:
      SELECT name FROM countries JOIN currencies USING (cca3) WHERE item = 'CHF'
    Show me the countries that speak Dutch:
      SELECT name FROM countries JOIN languages USING (cca3) WHERE item = 'Dutch'
    Accra is the capital of which country?:
      SELECT name FROM countries WHERE capital = 'Accra'
    Which countries are not UN members?:
      SELECT name FROM countries WHERE unMember = 0
    Which country has the cca3 code DZA?:
      SELECT name FROM countries WHERE cca3 = 'DZA'
  counts:
    How many countries does Oceania have?:
      SELECT count(*) FROM countries WHERE region = 'Oceania'
    How many countries are landlocked?:
      SELECT count(*) FROM countries WHERE landlocked = 1
    Count the countries in the Caribbean:
      SELECT count(*) FROM countries WHERE subregion = 'Caribbean'
    How many neighbours does Austria have?:
      SELECT count(*) FROM countries JOIN borders USING (cca3) WHERE name = 'Austria'
    How many languages does South Africa have?:
      SELECT count(*) FROM countries JOIN languages USING (cca3) WHERE name = 'South Africa'
    How many countries are there in total?:
      SELECT count(*) FROM countries
  superlatives:
    Which country has the biggest area?:
      SELECT name FROM countries ORDER BY area DESC LIMIT 1
    What's the smallest country in Western Africa?:
      SELECT name FROM countries WHERE subregion = 'Western Africa' ORDER BY area LIMIT 1
    What are the three largest countries in Asia?:
      SELECT name FROM countries WHERE region = 'Asia' ORDER BY area DESC LIMIT 3
    Which subregion contains the most countries?:
      SELECT subregion FROM countries GROUP BY subregion ORDER BY count(*) DESC LIMIT 1
    Which country has the most languages?:
      SELECT name FROM countries JOIN languages USING (cca3) GROUP BY name ORDER BY count(*) DESC LIMIT 1
    What is the second largest country in the Americas?:
      SELECT name FROM countries WHERE region = 'Americas' ORDER BY area DESC LIMIT 1 OFFSET 1
  comparisons:
    Which has the larger area, Peru or Colombia?:
      SELECT name FROM countries WHERE name IN ('Peru', 'Colombia') ORDER BY area DESC LIMIT 1
    Countries with an area greater than 2,000,000:
      SELECT name FROM countries WHERE area > 2000000
    What countries are bigger than Australia?:
      SELECT name FROM countries WHERE area > (SELECT area FROM countries WHERE name = 'Australia')
    What is the difference in area between Egypt and Libya?:
      SELECT max(area) - min(area) FROM countries WHERE name IN ('Egypt', 'Libya')
    Is Ireland or Iceland smaller?:
      SELECT name FROM countries WHERE name IN ('Ireland', 'Iceland') ORDER BY area LIMIT 1
  two conditions:
    List the landlocked countries in South America:
      SELECT name FROM countries WHERE subregion = 'South America' AND landlocked = 1
    Which Asian countries have English as a language?:
      SELECT name FROM countries JOIN languages USING (cca3) WHERE region = 'Asia' AND item = 'English'
    Which countries in Europe are larger than 500,000 km2?:
      SELECT name FROM countries WHERE region = 'Europe' AND area > 500000
    How many African countries are landlocked?:
      SELECT count(*) FROM countries WHERE region = 'Africa' AND landlocked = 1
    Which countries in Oceania use USD?:
      SELECT name FROM countries JOIN currencies USING (cca3) WHERE region = 'Oceania' AND item = 'USD'
    How many independent countries are in the Americas?:
      SELECT count(*) FROM countries WHERE region = 'Americas' AND independent = 1
  aggregates:
    Total area of all countries in Africa:
      SELECT sum(area) FROM countries WHERE region = 'Africa'
    What's the average size of a country in Central Asia?:
      SELECT avg(area) FROM countries WHERE subregion = 'Central Asia'
    How much area do Canada and Mexico cover together?:
      SELECT sum(area) FROM countries WHERE name IN ('Canada', 'Mexico')
    What is the mean area of the landlocked countries?:
      SELECT avg(area) FROM countries WHERE landlocked = 1
    What is the maximum area in Oceania?:
      SELECT max(area) FROM countries WHERE region = 'Oceania'

sp500_constituents.csv:
  lookups:
    Which sector does Pfizer belong to?:
      SELECT sector FROM companies WHERE name = 'Pfizer'
    Where is Starbucks based?:
      SELECT headquarters FROM companies WHERE name = 'Starbucks'
    What is Netflix's stock symbol?:
      SELECT symbol FROM companies WHERE name = 'Netflix'
    What year was Intel founded?:
      SELECT founded FROM companies WHERE name = 'Intel'
    When did PayPal join the S&P 500?:
      SELECT added FROM companies WHERE name = 'PayPal'
    sub-industry of Moderna:
      SELECT industry FROM companies WHERE name = 'Moderna'
  filters:
    List the companies in Materials:
      SELECT name FROM companies WHERE sector = 'Materials'
    Which companies are based in Dublin, Ireland?:
      SELECT name FROM companies WHERE headquarters = 'Dublin, Ireland'
    What are the regional banks?:
      SELECT name FROM companies WHERE industry = 'Regional Banks'
    What company trades as ADBE?:
      SELECT name FROM companies WHERE symbol = 'ADBE'
    Companies founded in 1993:
      SELECT name FROM companies WHERE founded = 1993
    Which companies have their headquarters in Pittsburgh?:
      SELECT name FROM companies WHERE headquarters LIKE 'Pittsburgh,%'
  counts:
    How many Utilities companies are there?:
      SELECT count(*) FROM companies WHERE sector = 'Utilities'
    How many companies are headquartered in Houston, Texas?:
      SELECT count(*) FROM companies WHERE headquarters = 'Houston, Texas'
    How many distinct sub-industries are there?:
      SELECT count(DISTINCT industry) FROM companies
    Count of companies in Aerospace & Defense:
      SELECT count(*) FROM companies WHERE industry = 'Aerospace & Defense'
    How many companies were added in 2016?:
      SELECT count(*) FROM companies WHERE added LIKE '2016%'
    How many firms are located in Illinois?:
      SELECT count(*) FROM companies WHERE headquarters LIKE '%, Illinois'
  superlatives:
    Which company was founded earliest?:
      SELECT name FROM companies ORDER BY founded LIMIT 1
    Which sector has the fewest companies?:
      SELECT sector FROM companies GROUP BY sector ORDER BY count(*) LIMIT 1
    What is the latest addition in the Utilities sector?:
      SELECT name FROM companies WHERE sector = 'Utilities' ORDER BY added DESC LIMIT 1
    Which sub-industry has the largest number of companies?:
      SELECT industry FROM companies GROUP BY industry ORDER BY count(*) DESC LIMIT 1
    What's the oldest company in Consumer Staples?:
      SELECT name FROM companies WHERE sector = 'Consumer Staples' ORDER BY founded LIMIT 1
    Top 3 sectors by number of companies:
      SELECT sector FROM companies GROUP BY sector ORDER BY count(*) DESC LIMIT 3
  comparisons:
    Which was founded first, Pfizer or Boeing?:
      SELECT name FROM companies WHERE name IN ('Pfizer', 'Boeing') ORDER BY founded LIMIT 1
    List companies founded after 2022:
      SELECT name FROM companies WHERE founded > 2022
    How many companies were added before 1980?:
      SELECT count(*) FROM companies WHERE added < '1980-01-01'
    Who was added later, Airbnb or Moderna?:
      SELECT name FROM companies WHERE name IN ('Airbnb', 'Moderna') ORDER BY added DESC LIMIT 1
    Which companies have been added since March 1, 2026?:
      SELECT name FROM companies WHERE added >= '2026-03-01'
  two conditions:
    Which Financials companies are based in New York City?:
      SELECT name FROM companies WHERE sector = 'Financials' AND headquarters LIKE 'New York City,%'
    How many Health Care companies are headquartered in Massachusetts?:
      SELECT count(*) FROM companies WHERE sector = 'Health Care' AND headquarters LIKE '%, Massachusetts'
    Real Estate companies founded after 1995:
      SELECT name FROM companies WHERE sector = 'Real Estate' AND founded > 1995
    Which Information Technology companies were added in 2024?:
      SELECT name FROM companies WHERE sector = 'Information Technology' AND added LIKE '2024%'
    Show companies in Chicago that were founded before 1950:
      SELECT name FROM companies WHERE headquarters LIKE 'Chicago,%' AND founded < 1950
    Which Energy companies are not based in Texas?:
      SELECT name FROM companies WHERE sector = 'Energy' AND headquarters NOT LIKE '%, Texas'
  aggregates:
    Average year founded for the Real Estate sector:
      SELECT avg(founded) FROM companies WHERE sector = 'Real Estate'
    What's the most recent founding year among semiconductor companies?:
      SELECT max(founded) FROM companies WHERE industry = 'Semiconductors'
    What is the earliest date that a company was added?:
      SELECT min(added) FROM companies
    What percent of the companies are Industrials?:
      SELECT 100.0 * avg(sector = 'Industrials') FROM companies
    Which sectors have fewer than 30 companies?:
      SELECT sector FROM companies GROUP BY sector HAVING count(*) < 30

us_executive.yaml:
  lookups:
    What is Thomas Jefferson's birthday?:
      SELECT birthday FROM people WHERE last = 'Jefferson'
    Which party was Woodrow Wilson in?:
      SELECT party FROM terms WHERE first = 'Woodrow'
    middle name of Warren Harding:
      SELECT middle FROM people WHERE last = 'Harding'
    When did Franklin Pierce's term end?:
      SELECT end FROM terms WHERE last = 'Pierce'
    What's the govtrack id of James Monroe?:
      SELECT govtrack FROM people WHERE last = 'Monroe'
    When did James Buchanan take office?:
      SELECT start FROM terms WHERE last = 'Buchanan'
  filters:
    List everyone from the Democratic-Republican party:
      SELECT name FROM terms WHERE party = 'Democratic-Republican'
    Who got into office by appointment?:
      SELECT name FROM terms WHERE how = 'appointment'
    Who has the first name William?:
      SELECT name FROM people WHERE first = 'William'
    Which people were born in 1913?:
      SELECT name FROM people WHERE birthday LIKE '1913%'
    Who was vice president in 1995?:
      SELECT name FROM terms WHERE type = 'viceprez' AND start < '1995-12-31' AND end > '1995-01-01'
    Whose nickname is Dick?:
      SELECT name FROM people WHERE nickname = 'Dick'
  counts:
    How many people have been president?:
      SELECT count(DISTINCT name) FROM terms WHERE type = 'prez'
    How many terms did Richard Nixon have in total?:
      SELECT count(*) FROM terms WHERE last = 'Nixon'
    How many people were Republicans?:
      SELECT count(DISTINCT name) FROM terms WHERE party = 'Republican'
    How many men are there?:
      SELECT count(*) FROM people WHERE gender = 'M'
    Number of terms held by Democrats:
      SELECT count(*) FROM terms WHERE party = 'Democrat'
    How many people have the surname Adams?:
      SELECT count(*) FROM people WHERE last = 'Adams'
  superlatives:
    Who has the earliest birthday?:
      SELECT name FROM people ORDER BY birthday LIMIT 1
    Who was born most recently?:
      SELECT name FROM people ORDER BY birthday DESC LIMIT 1
    Who was the first vice president?:
      SELECT name FROM terms WHERE type = 'viceprez' ORDER BY start LIMIT 1
    Who served the most terms as president?:
      SELECT name FROM terms WHERE type = 'prez' GROUP BY name ORDER BY count(*) DESC LIMIT 1
    Who was the last Whig president?:
      SELECT name FROM terms WHERE party = 'Whig' AND type = 'prez' ORDER BY start DESC LIMIT 1
    Who are the three youngest people?:
      SELECT name FROM people ORDER BY birthday DESC LIMIT 3
  comparisons:
    Who is older, Donald Trump or Barack Obama?:
      SELECT name FROM people WHERE last IN ('Trump', 'Obama') ORDER BY birthday LIMIT 1
    Who was born after 1950?:
      SELECT name FROM people WHERE birthday >= '1951-01-01'
    Who was born before Thomas Jefferson?:
      SELECT name FROM people WHERE birthday < (SELECT birthday FROM people WHERE last = 'Jefferson')
    How many were born between 1800 and 1850?:
      SELECT count(*) FROM people WHERE birthday BETWEEN '1800-01-01' AND '1850-12-31'
    Who took office first, James Polk or Franklin Pierce?:
      SELECT name FROM terms WHERE last IN ('Polk', 'Pierce') ORDER BY start LIMIT 1
  two conditions:
    Which vice presidents were Democratic-Republicans?:
      SELECT name FROM terms WHERE type = 'viceprez' AND party = 'Democratic-Republican'
    Which Democrats became president by succession?:
      SELECT name FROM terms WHERE party = 'Democrat' AND how = 'succession'
    List Republicans born before 1820:
      SELECT name FROM terms WHERE party = 'Republican' AND birthday < '1820-01-01'
    How many Democrats have been vice president?:
      SELECT count(DISTINCT name) FROM terms WHERE party = 'Democrat' AND type = 'viceprez'
    Which presidents were born in 1924?:
      SELECT name FROM terms WHERE type = 'prez' AND birthday LIKE '1924%'
    Which Republicans had a term that started after 2000?:
      SELECT name FROM terms WHERE party = 'Republican' AND start >= '2001-01-01'
  aggregates:
    How many presidential terms are there altogether?:
      SELECT count(*) FROM terms WHERE type = 'prez'
    What's the latest term end date?:
      SELECT max(end) FROM terms
    Who has served more than three terms?:
      SELECT name FROM terms GROUP BY name HAVING count(*) > 3
    What is the earliest birthday among Republicans?:
      SELECT min(birthday) FROM terms WHERE party = 'Republican'
    What is the maximum number of terms anyone served?:
      SELECT count(*) FROM terms GROUP BY name ORDER BY 1 DESC LIMIT 1
