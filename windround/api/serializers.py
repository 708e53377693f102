"""The serializers that several topics share. A serializer's docstring would be published."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from tournament.errors import Refused
from tournament.history.changes import LONGEST_REASON
from windround.api.context import Call
from windround.api.fields import Text, whole

USUAL_PAGE = 100
LARGEST_PAGE = 1000


class StrictSerializer(serializers.Serializer[Any]):
    @property
    def call(self) -> Call:
        call: Call = self.context["call"]
        return call

    def to_internal_value(self, data: Any) -> Any:
        # A misspelt field that was passed over would leave its sender sure that it had counted.
        for name in data if isinstance(data, Mapping) else ():
            if name not in self.fields:
                message = _("“%(field)s” is not known. Choose from: %(fields)s.")
                facts = {"field": name, "fields": ", ".join(self.fields) or "–"}
                raise Refused("unknown-field", message % facts, name)
        return super().to_internal_value(data)


class Paging(StrictSerializer):
    page = whole(default=1)
    page_size = whole(default=USUAL_PAGE, max_value=LARGEST_PAGE)


class Reason(StrictSerializer):
    reason = Text(LONGEST_REASON, default="", help_text="For the history.")
