months: january february march april may june july august september october november december
month_abbreviations: jan feb mar apr jun jul aug sep sept oct nov dec
weekdays: monday tuesday wednesday thursday friday saturday sunday
weekday_abbreviations: mon tue tues wed thu thur thurs fri sat sun
seasons: spring summer autumn fall winter
time_units: minute hour day week month year
