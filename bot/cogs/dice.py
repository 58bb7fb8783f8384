from bot.cogs.base import Form


class Dice(Form):
    pass
