"""Reports and query results as text."""
