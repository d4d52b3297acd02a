"""Votes, ranges and uncertainty: numbers in, numbers out."""
