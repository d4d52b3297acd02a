"""Results in plain words, JSON, CSV and HTML. The page, the command and the exports share these."""
