types:
  Service: {is_a: Concept}
  Team: {is_a: Organization}
properties:
  owned_by:
    of: Service
    value: Team
    one: true
    columns: [owner]
    says: ["{subject} is owned by {object}."]
    asks: ["Who owns {name}?", "Which team runs {name}?"]
  depends_on:
    of: Service
    value: Service
    says: ["{subject} depends on {object}."]
    asks: ["What does {name} depend on?"]
  written_in:
    of: Service
    says: ["{subject} is written in {object}."]
    asks: ["What is {name} written in?", "What language is {name} written in?"]
  port:
    of: Service
    value: quantity
    one: true
    says: ["{subject} listens on port {object}."]
    asks: ["Which port does {name} listen on?"]
