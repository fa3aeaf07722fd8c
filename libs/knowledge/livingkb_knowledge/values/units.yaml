# Units that convert exactly: under each base unit, a factor and the spellings that have it. "_" is a space.
# Stored numbers are in the base units, so changing a line changes the stored format.
# A unit that means several things (ton, pound, gallon, month) is left out, and so is kept apart from all others.
m:
  "0.001": mm millimetre millimetres millimeter millimeters
  "0.01": cm centimetre centimetres centimeter centimeters
  "0.0254": inch inches
  "0.3048": ft foot feet
  "0.9144": yd yard yards
  "1": m metre metres meter meters
  "1000": km kilometre kilometres kilometer kilometers
  "1609.344": mi mile miles
m²:
  "0.09290304": sq_ft square_feet
  "1": m² sq_m square_metres square_meters
  "4046.8564224": acre acres
  "10000": ha hectare hectares
  "1000000": km² sq_km square_kilometres square_kilometers
  "2589988.110336": mi² sq_mi square_miles
kg:
  "0.000001": mg milligram milligrams
  "0.001": g gram grams
  "0.45359237": lb lbs
  "1": kg kilogram kilograms
  "1000": tonne tonnes
l:
  "0.001": ml mL millilitre millilitres milliliter milliliters
  "1": l L litre litres liter liters
  "1000": m³
s:
  "0.001": ms millisecond milliseconds
  "1": s sec second seconds
  "60": min minute minutes
  "3600": h hr hrs hour hours
W:
  "1": W watt watts
  "1000": kW
  "1000000": MW
  "1000000000": GW
Hz:
  "1": Hz
  "1000": kHz
  "1000000": MHz
  "1000000000": GHz
"%":
  "1": "% percent per_cent"
