"""A tournament's tables as files, for the pages and the API alike."""
