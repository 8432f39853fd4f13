"""What a sentence lays down: who may, must or must not do what. See docs/reader.md."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
