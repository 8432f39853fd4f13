from tests.license_texts import index  # noqa: F401
