"""Recorded examples, the lessons' simulations and the quiz."""
