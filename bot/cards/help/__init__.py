"""`/help`: the text is in the TOML files here, one for each game and two for everything shared."""
