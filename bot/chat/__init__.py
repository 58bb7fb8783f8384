"""Getting cards to Discord, and keeping them current."""
