from bot.cogs.base import Form


class Odds(Form):
    pass
