"""Evidence in, bundle out."""
