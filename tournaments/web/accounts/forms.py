"""Forms about accounts."""

from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm, UsernameField
from django.utils.translation import gettext_lazy as _

from tournaments.models import User

LABELS = {"email": _("E-mail address")}
EMAIL_HELP = _("Optional. Only used to reset a forgotten password.")
HELP = {"username": "", "email": EMAIL_HELP}
PASSWORD_HELP = _("At least 8 characters, and not a common password.")


class NewAccountForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": UsernameField}
        labels = LABELS
        help_texts = HELP

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""


class PersonForm(forms.ModelForm):  # type: ignore[type-arg]
    """An account that an administrator makes. Its owner chooses the password."""

    Meta = NewAccountForm.Meta


class EmailForm(forms.Form):
    """Asks for the password, since whoever sets the address can reset it."""

    email = forms.EmailField(
        label=LABELS["email"], help_text=EMAIL_HELP, required=False, max_length=254
    )
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What is it for?"), max_length=100)
