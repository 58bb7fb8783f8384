"""Each figure is a ratio to its baseline in the same run. `make bench` runs them all."""
