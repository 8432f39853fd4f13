pytest_plugins = ["tests.locations"]
