"""From rules to findings, linked by cause."""
