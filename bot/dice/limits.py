"""How much one request may ask for. Together these bound the work of any text."""

LENGTH = 500
EXPANDED_LENGTH = 2_000  # of all the macros that one request uses, each counted as often as it appears
NESTING = 20  # brackets and macros
DICE = 1_000  # rerolls and explosions included
SIDES = 1_000_000
ROLLS = 20  # repeats, and rolls between semicolons
MAGNITUDE = 10**15  # so that twenty totals always fit in a message
NAME = 40
