"""What leaves the dashboard: the overlay for a stream, replays, and reports of faults."""
