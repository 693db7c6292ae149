"""Bundle in, answers out."""
