"""Reading the ships, markers, excavator and mothership."""
