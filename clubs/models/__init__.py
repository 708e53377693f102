from clubs.models.people import Person, PersonLink

__all__ = ["Person", "PersonLink"]
