"""Files in and out: bytes to frozen dataclasses and back, without the database."""
