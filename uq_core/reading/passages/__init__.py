"""Pasted and long answers: cleaning them, and checking them sentence by sentence."""
