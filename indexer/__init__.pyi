from .errors import LicetError as LicetError
