"""Saying why a typed value was refused, in the player's words and never in the validator's."""

from pydantic_core import ErrorDetails

# By pydantic's type of error. The names in braces are filled in from the error's context.
_REASONS = {
    "missing": "it is missing",
    "extra_forbidden": "nothing of that name is known",
    "greater_than": "it must be more than {gt:g}",
    "greater_than_equal": "it must be at least {ge:g}",
    "less_than": "it must be less than {lt:g}",
    "less_than_equal": "it can be at most {le:g}",
    "string_too_short": "it cannot be blank",
    "string_too_long": "it can have at most {max_length:,} characters",
    "string_pattern_mismatch": "it is not written in a way that the app knows",
    "too_short": "it needs at least {min_length:,}",
    "too_long": "it can have at most {max_length:,}",
    "literal_error": "it must be {expected}",
    "enum": "it must be {expected}",
    "value_error": "{error}",  # Our own checks word these.
}
# By the first word of the type, as in "int_parsing" and "int_from_float".
_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "yes or no",
    "string": "text",
    "list": "a list",
    "tuple": "a list",
}


def why_invalid(fault: ErrorDetails) -> str:
    """Gives a clause that can follow the value's name and a colon."""
    if reason := _REASONS.get(fault["type"]):
        return reason.format(**fault.get("ctx", {}))
    if kind := _KINDS.get(fault["type"].partition("_")[0]):
        return f"it must be {kind}"
    return "it is not of the right kind"
