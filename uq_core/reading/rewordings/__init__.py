"""Whether a new wording still asks the question, and wordings that need no model."""
