"""What is done with stored games: corrections, imports, analyses, campaigns, tiles and profiles."""
