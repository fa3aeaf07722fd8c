"""The built-in rules, named as proofs give them. docs/reference/reasoning.md says what each concludes."""

STORED = "stored"
REFUTED = "refuted"
DATED = "dated"
TRANSITIVE = "transitive"
SYMMETRIC = "symmetric"
INVERSE = "inverse"
OPPOSITE = "opposite"
INHERITED = "inherited"
DISJOINT = "disjoint"
DENIED_KIND = "denied_kind"
WITHIN = "within"
DATE_PRECISION = "date_precision"
ONE_VALUE = "one_value"
CONFLICT = "conflict"
SUBTYPE = "subtype"
ARGUMENT_TYPE = "argument_type"

# A value that a figure is computed from, and the computations.
CELL = "cell"
COMPUTATIONS = ("count", "count_distinct", "sum", "mean", "min", "max", "difference")
# A number or date that the plan itself gives, to be taken from a figure.
PLAN_VALUE = "plan_value"
FIGURE_RULES = (CELL, PLAN_VALUE, *COMPUTATIONS)

USUALLY = "usually"
MORE_SPECIFIC = "more_specific"
CLOSED_WORLD = "closed_world"

ASSUMPTIONS = (USUALLY, MORE_SPECIFIC, CLOSED_WORLD)
RULE_NAMES = (
    STORED,
    REFUTED,
    DATED,
    TRANSITIVE,
    SYMMETRIC,
    INVERSE,
    OPPOSITE,
    INHERITED,
    DISJOINT,
    DENIED_KIND,
    WITHIN,
    DATE_PRECISION,
    ONE_VALUE,
    CONFLICT,
    SUBTYPE,
    ARGUMENT_TYPE,
    *FIGURE_RULES,
    *ASSUMPTIONS,
)
