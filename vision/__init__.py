"""Pictures of the table to observations. Knows no rules."""
