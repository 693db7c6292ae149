"""The analyst's own SQL: its session, saved queries, the schema, and export."""
