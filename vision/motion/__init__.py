"""What moves in the picture: hands, pieces and the board itself."""
