"""A backup is a folder with the warehouse as SQLite, the storage and the settings file."""
