"""Every write. Pages and the API call the same functions."""
