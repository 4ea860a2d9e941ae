"""The desk's pages about who plays."""
