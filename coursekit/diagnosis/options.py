"""The options that take one of a few words."""

from coursekit.errors import unknown

CHOICES = {
    "task": ("regression", "classification"),
    "decimal mark": ("point", "comma"),
    "date order": ("dmy", "mdy"),
    "split": ("random",),
}


def require_choice(kind: str, given: object) -> None:
    if given is not None and given not in CHOICES[kind]:
        raise unknown(kind, given, CHOICES[kind])


def decimal_mark(name: str | None) -> str | None:
    require_choice("decimal mark", name)
    return name and {"point": ".", "comma": ","}[name]
