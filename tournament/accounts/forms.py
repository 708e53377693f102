from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.models import User
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from tournament.accounts import recovery
from tournament.errors import Refused
from tournament.models import Player, Tournament
from tournament.references import PlayerChoiceField, find_player, offer_players, reference
from tournament.rights import Role

LONGEST_PASSWORD = 200


def show_refusal(form: forms.BaseForm, refusal: Refused) -> None:
    form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)


def _password(label: Any, autocomplete: str, **more: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(
        label=label, strip=False, max_length=LONGEST_PASSWORD, widget=widget, **more
    )


class SignInForm(forms.Form):
    username = UsernameField(label=_("Sign-in name"), max_length=150)
    password = _password(_("Password"), "current-password")


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=120,
        help_text=_("The history shows it beside what you change."),
        widget=forms.TextInput({"autocomplete": "name"}),
    )


class PasswordForm(forms.Form):
    password = _password(_("New password"), "new-password", help_text=_("At least 8 characters."))
    again = _password(_("New password, again"), "new-password")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password

    def clean_again(self) -> None:
        if self.cleaned_data.get("password") not in (None, self.cleaned_data["again"]):
            raise forms.ValidationError(_("The two passwords differ."))


class RecoveryForm(PasswordForm):
    account = forms.ModelChoiceField(recovery.accounts(), label=_("Sign-in name"), empty_label=None)
    field_order = ["account"]


class AccountForm(NameForm, PasswordForm):
    """Makes an account, or changes one."""

    username = UsernameField(
        label=_("Sign-in name"),
        max_length=150,
        validators=[UnicodeUsernameValidator()],
        help_text=_("One word, such as your first name."),
    )
    current = _password(_("Current password"), "current-password")
    field_order = ["name", "username", "current"]

    def __init__(self, data: Any, user: User, **options: Any) -> None:
        super().__init__(data, **options)
        self.user = user
        if not (user.pk and user.has_usable_password()):
            del self.fields["current"]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"].lower()
        if User.objects.filter(username__iexact=name).exclude(pk=self.user.pk).exists():
            raise forms.ValidationError(_("Someone else signs in with this name."))
        return name

    def clean_current(self) -> None:
        if not self.user.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError(_("This is not your current password."))

    def filled(self) -> User:
        """The user, unsaved."""
        self.user.first_name, self.user.last_name = self.cleaned_data["name"], ""
        self.user.username = self.cleaned_data["username"]
        self.user.set_password(self.cleaned_data["password"])
        return self.user


class WelcomeForm(AccountForm):
    """The site's first account can set a new password at its own computer, so it types one once."""

    def __init__(self, data: Any, user: User, *, first: bool, **options: Any) -> None:
        super().__init__(data, user, **options)
        self.fields["name"].widget.attrs["autofocus"] = data is None
        self.fields["username"].required = False
        self.fields["username"].help_text = _("One word. Left empty, it is your first name.")
        if first:
            del self.fields["again"]

    def clean_username(self) -> str:
        if not self.cleaned_data["username"] and (name := self.cleaned_data.get("name")):
            self.cleaned_data["username"] = slugify(name.split()[0], allow_unicode=True)
            if not self.cleaned_data["username"]:
                raise forms.ValidationError(self.fields["username"].error_messages["required"])
        return super().clean_username()


class InviteForm(forms.Form):
    name = forms.CharField(label=_("Whom do you invite?"), max_length=120)


class StaffForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=120)
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)
    player = PlayerChoiceField(
        label=_("Also plays as"),
        required=False,
        help_text=_("Nobody may rule at their own table, or on their own penalty."),
    )

    def __init__(self, data: Any, tournament: Tournament, **options: Any) -> None:
        super().__init__(data, **options)
        self.players = list(tournament.player_set.all())
        choices = [(reference(player), f"{player.number} · {player}") for player in self.players]
        offer_players(self.fields["player"], self.players, [("", _("Does not play")), *choices])

    def clean_player(self) -> Player | None:
        return find_player(self.players, self.cleaned_data["player"])
