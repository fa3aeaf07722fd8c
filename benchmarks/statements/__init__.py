"""How well questions are answered from statements."""
