"""What the stored settings and addresses may be. A restored backup is held to these too."""

import re
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _
from django_countries import countries

from registration.places import GUESTS
from tournament.models.tournament import MOST_PLAYERS

TEXT, CHOICE, YES_NO = KINDS = ("text", "choice", "yes-no")
MOST_QUESTIONS = 20
MOST_CHOICES = 30
LONGEST_LABEL = 200
LONGEST_ANSWER = 500
NOT_TEXT = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")


def is_text(value: object, longest: int) -> bool:
    return isinstance(value, str) and len(value) <= longest and not NOT_TEXT.search(value)


def plain_address(address: str) -> None:
    """Quotes, brackets and encoded words are lawful, but mail servers read them differently."""
    validate_email(address)
    if re.search(r'["\[\s]|=\?', address):
        raise ValidationError(_("Enter a plain address, such as mei@example.org."))


def held_places(held: Any) -> None:
    if not isinstance(held, dict) or not all(
        (whom == GUESTS or whom in countries.countries)
        and type(places) is int
        and 1 <= places <= MOST_PLAYERS
        for whom, places in held.items()
    ):
        raise ValidationError(_("Give a number of places for each country’s code, or “guests”."))


def questions(asked: Any) -> None:
    if not isinstance(asked, list) or len(asked) > MOST_QUESTIONS:
        raise ValidationError(_("Ask %(most)s questions at most.") % {"most": MOST_QUESTIONS})
    for question in asked:
        if not _is_question(question):
            raise ValidationError(_("A question is too long, or is not plain text."))
        if question["kind"] == CHOICE and not 2 <= len(set(question["choices"])) <= MOST_CHOICES:
            message = _("“%(question)s” needs 2 to %(most)s choices.")
            raise ValidationError(message % {"question": question["label"], "most": MOST_CHOICES})
    if len({question["key"] for question in asked}) < len(asked):
        raise ValidationError(_("Two questions have the same key."))


def _is_question(question: Any) -> bool:
    return bool(
        isinstance(question, dict)
        and question.keys() == {"key", "label", "kind", "choices", "required"}
        and re.fullmatch(r"[-\w]{1,30}", question["key"], re.ASCII)
        and question["kind"] in KINDS
        and isinstance(question["required"], bool)
        and isinstance(question["choices"], list)
        and all(
            text and is_text(text, LONGEST_LABEL)
            for text in (question["label"], *question["choices"])
        )
    )


def texts_by_key(found: Any) -> None:
    if not isinstance(found, dict) or not all(
        is_text(key, 30) and (isinstance(value, bool) or is_text(value, LONGEST_ANSWER))
        for key, value in found.items()
    ):
        raise ValidationError(_("An answer is too long, or is not plain text."))
