from bot.cogs.base import Form


class Help(Form):
    pass
