"""History and saved settings."""
