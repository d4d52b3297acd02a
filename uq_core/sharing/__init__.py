"""One app for many visitors: who may call what, and how often."""
