"""The ask-again command."""
