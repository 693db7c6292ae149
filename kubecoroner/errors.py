"""The one exception that callers need to catch."""


class KubecoronerError(Exception):
    """The job could not be done. The message names the cause and, where there is one, a remedy."""
