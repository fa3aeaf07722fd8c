# Short texts, each in a KB of its own, with questions that they answer and similar ones that they do not.
# Model-written and model-labelled.
tune:
  - text: The travel budget is $3,000 a year.
    answers:
      - What is the travel budget?
      - How much can I spend on travel?
      - How big is the annual travel budget?
    not:
      - What is the marketing budget?
      - What is the training budget?
      - Who approves the travel budget?
      - What was the travel budget last year?
      - What is the travel budget for managers?
      - Why is there a travel budget?
      - How much can I spend on books?
      - Can I use the travel budget for my family?
  - text: Mara Quist was born in 1931.
    answers:
      - When was Mara Quist born?
      - what year was mara quist born
    not:
      - Where was Mara Quist born?
      - When did Mara Quist die?
      - When was Mara Quist's daughter born?
      - When was Mara Holt born?
      - when was mara holt born
      - When did Mara Quist graduate?
  - text: Daniel Strand died in Tarnwick.
    answers:
      - Where did Daniel Strand die?
      - In which town did Daniel Strand pass away?
    not:
      - Where did Daniela Strand die?
      - How did Daniel Strand die?
      - What did Daniel Strand die of?
      - Where is Daniel Strand from?
      - Where is Daniel Strand buried?
      - Who killed Daniel Strand?
      - where did madonna die
  - text: Lorne Ferry was founded in Avik in 1952.
    answers:
      - When was Lorne Ferry founded?
      - Where was Lorne Ferry founded?
    not:
      - Who founded Lorne Ferry?
      - When did Lorne Ferry close?
      - Where is Lorne Ferry based now?
      - Why was Lorne Ferry founded?
      - When was Lorne Mill founded?
      - How many people work at Lorne Ferry?
  - text: Isa Brenholt is the chair of the Dunmere Trust.
    answers:
      - Who chairs the Dunmere Trust?
      - Who is the chair of the Dunmere Trust?
    not:
      - Who was the first chair of the Dunmere Trust?
      - Who is the treasurer of the Dunmere Trust?
      - Who is the vice chair of the Dunmere Trust?
      - Who founded the Dunmere Trust?
      - Who was the previous chair of the Dunmere Trust?
  - text: Refunds for online orders take 5 business days.
    answers:
      - How long do refunds for online orders take?
      - How long will my refund take?
    not:
      - How long does shipping take?
      - How long do refunds for store purchases take?
      - How long does delivery of online orders take?
      - How do I request a refund?
  - text: The billing service depends on the ledger service.
    answers:
      - What does the billing service depend on?
      - What depends on the ledger service?
    not:
      - What does the ledger service depend on?
      - What depends on the billing service?
      - Who owns the billing service?
      - What does the search service depend on?
  - text: Employees get 10 days of paid sick leave a year.
    answers:
      - How many sick days do I get?
      - Is sick leave paid?
    not:
      - How many vacation days do I get?
      - How much parental leave do I get?
      - Do I need a doctor's note?
      - How many sick days do contractors get?
      - Does sick leave roll over?
      - How much unpaid leave can I take?
  - text: The maximum dose of velsin for adults is 40 mg a day.
    answers:
      - What is the maximum dose of velsin?
      - How much velsin can an adult take in a day?
    not:
      - What is the maximum dose of velsin for children?
      - What is the minimum dose of velsin?
      - What is the maximum dose of torvin?
      - What are the side effects of velsin?
  - text: The Avik office opens at 8:00 on weekdays.
    answers:
      - When does the Avik office open?
      - What time does the Avik office open on weekdays?
    not:
      - When does the Avik office close?
      - When does the Avik office open on Sundays?
      - When does the Avik office open at weekends?
      - When does the Avik warehouse open?
  - text: The Pro plan costs $49 a month.
    answers:
      - How much is the Pro plan?
      - What does the Pro plan cost?
    not:
      - How much is the Team plan?
      - How much does the basic plan cost?
      - What does the Pro plan include?
      - How much does the Pro plan cost for students?
      - How do I cancel the Pro plan?
  - text: Neva Corlis studied chemistry at Dunmere College.
    answers:
      - Where did Neva Corlis study?
      - What did Neva Corlis study?
    not:
      - Where does Neva Corlis teach?
      - When did Neva Corlis study chemistry?
      - Where did Neva Corlis study law?
      - Where did Neva Corlis's brother study?
      - where did avi corlis study
  - text: Production backups are kept for 30 days.
    answers:
      - How long are production backups kept?
      - How long do we retain backups?
    not:
      - How long are logs kept?
      - How long are staging backups kept?
      - Where are production backups kept?
      - How often are production backups made?
      - Are production backups encrypted?
  - text: Expense reports must be submitted within 14 days of the trip.
    answers:
      - When must expense reports be submitted?
      - How long do I have to submit my expense report?
    not:
      - When are expense reports paid?
      - Who approves expense reports?
      - When must timesheets be submitted?
      - Do I need receipts?
  - text: Calder Mill acquired Orland Weavers in 1988.
    answers:
      - Who acquired Orland Weavers?
      - When did Calder Mill buy Orland Weavers?
    not:
      - Who acquired Calder Mill?
      - When did Calder Mill sell Orland Weavers?
      - How much did Calder Mill pay for Orland Weavers?
      - When was Orland Weavers founded?
  - text: The bridge over the Tarn is 240 metres long.
    answers:
      - How long is the bridge over the Tarn?
      - What is the length of the Tarn bridge?
    not:
      - How high is the bridge over the Tarn?
      - How long is the Tarn?
      - How long is the tunnel under the Tarn?
      - Who built the bridge over the Tarn?
  - text: Managers must give four weeks' notice before they resign.
    answers:
      - How much notice must managers give?
      - What is the notice period for managers?
    not:
      - How much notice must interns give?
      - How much notice must engineers give?
      - How much notice do I need to give for a vacation?
      - Who do managers give notice to?
  - text: Visitors may park in the north lot.
    answers:
      - Where can visitors park?
      - Is there parking for visitors?
    not:
      - Where can staff park?
      - How much does parking cost?
      - Where can visitors smoke?
      - Where can trucks park?
report:
  - text: The warranty on the Tavrin kettle lasts two years.
    answers:
      - How long is the warranty on the Tavrin kettle?
      - How long does the kettle's warranty last?
    not:
      - How long is the warranty on the Tavrin toaster?
      - What does the warranty cover?
      - How much is the Tavrin kettle?
      - How do I claim on the warranty?
  - text: Avi Strand joined Brightmoor as an accountant in 2004.
    answers:
      - When did Avi Strand join Brightmoor?
      - Which company did Avi Strand join?
    not:
      - When did Avi Strand leave Brightmoor?
      - When did Avi Strand qualify as an accountant?
      - Who hired Avi Strand?
      - When was Brightmoor founded?
  - text: Passwords must be changed every 90 days.
    answers:
      - How often must passwords be changed?
      - When do I have to change my password?
    not:
      - How long must passwords be?
      - How often must API keys be changed?
      - How do I change my password?
      - How often must passwords be audited?
  - text: The night shift starts at 22:00 and pays a 15% premium.
    answers:
      - When does the night shift start?
      - What premium does the night shift pay?
    not:
      - When does the night shift end?
      - When does the day shift start?
      - What premium does the weekend shift pay?
      - Who leads the night shift?
  - text: Dunmere had 4,200 inhabitants in 2011.
    answers:
      - How many inhabitants did Dunmere have in 2011?
      - What was the population of Dunmere in 2011?
    not:
      - How many inhabitants did Dunmere have in 2021?
      - How many houses did Dunmere have in 2011?
      - How many children lived in Dunmere?
      - Where is Dunmere?
  - text: Customers can return unopened items within 60 days.
    answers:
      - How long do customers have to return unopened items?
      - Can I return an unopened item?
    not:
      - How long do customers have to return opened items?
      - Who pays for return shipping?
      - How long does a refund take?
      - Where do customers return items?
  - text: The security team reviews firewall changes.
    answers:
      - Who reviews firewall changes?
      - What does the security team review?
    not:
      - Who makes firewall changes?
      - Who reviews database changes?
      - When are firewall changes reviewed?
      - Who reviews the security team?
