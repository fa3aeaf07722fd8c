one_to_ten: one two three four five six seven eight nine ten
one_to_twenty: $one_to_ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty
thirty_to_ninety: thirty forty fifty sixty seventy eighty ninety

# Powers of ten. The short ones count only in a sum of money: "$5m" is five million, and "5m" five metres.
scales: {thousand: 3, million: 6, billion: 9, bn: 9, trillion: 12}
money_scales: {k: 3, m: 6, mn: 6, b: 9, tn: 12}

# Before a figure, these say that it is only about right.
approximators: about around approximately approx roughly circa
approximation_marks: c. ca. approx. est. ~ ≈

currency_codes: USD EUR GBP JPY CNY CHF CAD AUD NZD INR SEK NOK DKK PLN CZK BRL MXN ZAR KRW SGD HKD
# Units that may touch their number. Any other letters there make a code or an ordinal: "3M", "1990s", "2nd".
attached_units: >-
  % ‰ ° °C °F € £ $ mg g kg t lb lbs oz nm mm cm m km ft mi m² km² ha ml mL l L ms min h Hz kHz MHz GHz W kW MW GW
  kWh V kV mA mAh hp kB KB MB GB TB mph km/h rpm bar psi Pa kPa MPa dB kcal
# Units that stand apart from their number.
spaced_units: >-
  day days week weeks month months year years yr yrs in ton tons pound pounds ounce ounces gallon gallons cc kn knot knots
  m/s kph mpg bhp kN Nm kJ MJ MWh GWh degree degrees bit bits byte bytes bit/s kbit/s Mbit/s Gbit/s kbps Mbps Gbps page
  pages pp point points pts cent cents dollar dollars euro euros
