"""The views, macros, rules and causal links, as SQL files."""
