"""Tags for the organiser's templates."""
