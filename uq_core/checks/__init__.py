"""A check from start to end: wordings, replies, scores and their explanation."""
