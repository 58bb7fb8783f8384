"""SQL, and nothing about games: documents go in and come out as bytes."""
