from .context import Context as Context
from .context import in_context as in_context
from .interpreting import interpret as interpret
from .interpreting import interpret_contexts as interpret_contexts
from .parties import Parties as Parties
