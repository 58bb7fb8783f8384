"""The one error that is the user's to mend."""


class Refusal(Exception):
    """Bad input. The message names the cause and the way out, and nothing has been changed.

    Messages are plain text, never Markdown: they are escaped whole, so they may quote users freely.
    """
