"""Who may use the dashboard, and how other devices reach it."""
