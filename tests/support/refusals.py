import pytest

from tournament.errors import Refused


def refusal(service, *args, **options):
    """The status, the code and the field with which a service refuses. It must say why, too."""
    with pytest.raises(Refused) as caught:
        service(*args, **options)
    refused = caught.value
    assert refused.message.endswith("."), refused.message
    return refused.status, refused.code, refused.field
