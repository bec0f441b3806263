import re
from functools import cache
from typing import Any

from django import forms
from django.contrib.auth.password_validation import CommonPasswordValidator, validate_password
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import vault
from firsthand.web.core.forms import TextField, clean_text
from firsthand.web.studies import people, words
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import JoinCode, Participant

_AS_TYPED = {"autocapitalize": "none", "spellcheck": "false"}
# In letters. A Hangul syllable is two or three.
_SHORTEST_WORDS = 10
_FEWEST_DIFFERENT = 5


def too_many_tries() -> str:
    return gettext("There have been too many wrong tries. Check what you typed, or wait five minutes.")


class JoinForm(forms.Form):
    code = TextField(
        label=_("Your code"),
        max_length=500,
        widget=forms.TextInput(
            {"class": "code", "autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
        help_text=_("The 12 letters and numbers on your card. The same code brings you back later."),
    )

    def clean_code(self) -> str:
        # People paste the whole link, too.
        code = people.normalise_code(self.cleaned_data["code"].rpartition("/join/")[2].partition("?")[0])
        if re.search("[가-힣\u1100-\u11ff]", code):
            message = _("Your keyboard is set to Korean. Switch it to English and type the code again.")
            raise forms.ValidationError(message)
        if len(code) != people.CODE_LENGTH:
            raise forms.ValidationError(_("A code has 12 letters and numbers. Check it against your card."))
        return code


class _WordsInput(forms.TextInput):
    """No password box: that would shut out a Korean keyboard, and a shared browser would offer to keep it."""

    def __init__(self) -> None:
        super().__init__({"autocomplete": "off", "autocorrect": "off", **_AS_TYPED})

    def format_value(self, value: Any) -> None:
        """What was typed is never sent back."""


class WordsField(TextField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=200, widget=_WordsInput(), **options)


class UnlockForm(forms.Form):
    words = WordsField(label=_("Your private words"))


@cache
def _common_passwords() -> set[str]:
    return CommonPasswordValidator().passwords


class NewWordsForm(forms.Form):
    words = WordsField(
        label=_("Choose your private words"),
        help_text=_("Two or three words, with 10 letters or more. Do not write them on your card."),
    )

    def __init__(self, data: Any, place: JoinCode | Participant) -> None:
        super().__init__(data)
        self.place = place

    def clean_words(self) -> str:
        typed: str = self.cleaned_data["words"]
        letters = words.normalise(typed)
        if len(letters) < _SHORTEST_WORDS:
            raise forms.ValidationError(_("Use at least 10 letters, or 5 Korean syllables."))
        # Staff know the pseudonym and the code, and may know a phone number or a birthday.
        own = letters.replace(words.normalise(self.place.pseudonym), "")
        codes = JoinCode.objects.filter(study=self.place.study, pseudonym=self.place.pseudonym)
        is_a_code = codes.filter(digest=vault.digest(people.normalise_code(typed))).exists()
        if (
            is_a_code
            or letters in _common_passwords()
            or len({each for each in own if each.isalpha()}) < _FEWEST_DIFFERENT
        ):
            raise forms.ValidationError(
                _("Staff could guess that. Choose words that are not a number, your code or your name here.")
            )
        return typed


class ChangeWordsForm(NewWordsForm):
    current = WordsField(label=_("Your present words"))
    field_order = ["current", "words"]


class UsernameField(TextField):
    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "username", **_AS_TYPED})
        super().__init__(label=_("Username"), max_length=150, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return User.normalize_username(super().to_python(value) or "").casefold()


class PasswordField(forms.CharField):
    def __init__(self, autocomplete: str, **options: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": autocomplete})
        super().__init__(strip=False, max_length=500, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return clean_text(super().to_python(value) or "")


class SignInForm(forms.Form):
    username = UsernameField()
    password = PasswordField("current-password", label=_("Password"))


class PasswordForm(forms.Form):
    password = PasswordField(
        "new-password",
        label=_("New password"),
        help_text=_("At least 10 characters. A few unrelated words work well."),
        validators=[validate_password],
    )


class NewAccountForm(PasswordForm):
    name = TextField(
        label=_("Your name"),
        max_length=100,
        help_text=_("As your colleagues will see it."),
        widget=forms.TextInput({"autocomplete": "name"}),
    )
    username = UsernameField(
        help_text=_(
            "For signing in. It need not be an email address. If it is, urgent news can reach you by mail."
        )
    )
    field_order = ["name", "username", "password"]

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username=username).exists():
            raise forms.ValidationError(_("Someone has that username. If it is you, sign in first."))
        return username


class ChangePasswordForm(PasswordForm):
    current = PasswordField("current-password", label=_("Current password"))
    field_order = ["current", "password"]
