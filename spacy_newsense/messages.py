"""Users' messages in their language. Mark each as `_("... {name} ...").format(name=name)`."""


def _(message: str) -> str:
    return message
