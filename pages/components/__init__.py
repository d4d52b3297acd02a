"""What the pages share. Nothing here computes a score or writes SQL."""
