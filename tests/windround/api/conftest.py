"""A client that holds every answer against the OpenAPI description."""

import json
import re

import jsonschema
import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from scoring.services.tokens import issue_account_token, issue_token
from tests.factories import make_tournament
from tournament.rights import CONSOLE
from windround.api.reference import description


def strict(schema):
    """OpenAPI 3.0 as JSON Schema, in which a field that is not described is a fault too."""
    if isinstance(schema, list):
        return [strict(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return strict(description()["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    made = {name: strict(part) for name, part in schema.items()}
    if "properties" in made:
        made["additionalProperties"] = False
    return {"anyOf": [made, {"type": "null"}]} if made.pop("nullable", False) else made


def check_described(method, response):
    route = "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", response.resolver_match.route)
    described = description()["paths"][route][method.lower()]["responses"]
    content = described[str(response.status_code)].get("content")
    assert bool(content) == bool(response.content)
    if content and (kind := response["Content-Type"].partition(";")[0]) == "application/json":
        jsonschema.Draft4Validator(strict(content[kind]["schema"])).validate(response.json())
    elif content:
        assert kind in content


class Api:
    """Addresses are within the tournament "open", or with a leading slash within the API."""

    def __init__(self, token=None):
        self.token = token

    def send(self, method, address, body=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"Authorization": f"Token {self.token}"} if self.token else {}
        path = "/api/v1" + (address if address[:1] == "/" else f"/tournaments/open/{address}")
        sent = json.dumps(body, default=str) if body else "", "application/json"
        if body and "file" in body:
            sent = encode_multipart(BOUNDARY, body), MULTIPART_CONTENT
        response = Client().generic(method, path, *sent, headers=headers)
        check_described(method, response)
        return response

    def __call__(self, method, address, /, **body):
        response = self.send(method, address, body)
        assert response.status_code < 300, response.json()
        return response.json() if response.content else None

    def all(self, address):
        return self("GET", address)["results"]

    def refusal(self, method, address, /, **body):
        response = self.send(method, address, body)
        return response.status_code, response.json()["code"]


@pytest.fixture
def tournament(db):
    return make_tournament()


@pytest.fixture
def own_data_folder(settings, tmp_path):
    """For tests that would meet the backups of other tests' tournaments."""
    settings.DATA_DIR = tmp_path


@pytest.fixture
def public():
    return Api()


@pytest.fixture
def as_role(tournament):
    return lambda role, of=tournament: Api(issue_token(of, role, f"A {role}", by=CONSOLE))


@pytest.fixture
def api(as_role):
    return as_role("organiser")


@pytest.fixture
def as_user(db):
    return lambda user: Api(issue_account_token(user, "Script"))


@pytest.fixture
def host(as_user):
    return as_user(User.objects.create_user("host", is_staff=True))
