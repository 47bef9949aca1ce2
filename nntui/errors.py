"""The one error that a user's input can cause."""


class InputError(ValueError):
    """Bad input. The message names the cause and, where there is one, the remedy."""


class ChoiceNeeded(InputError):
    """A setting has to be chosen before the work can start. The app offers the choices."""

    def __init__(self, message: str, setting: str, choices: list[str]) -> None:
        super().__init__(message)
        self.setting, self.choices = setting, choices
