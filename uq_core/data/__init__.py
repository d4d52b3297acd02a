"""Plain frozen data types, errors and folders. Imports nothing else of the project."""
