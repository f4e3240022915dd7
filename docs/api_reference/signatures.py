"""Format the signatures of functions and classes, and the definitions of constants and aliases."""

import ast
import textwrap

from expressions import format_expression, parse_expression
from griffe import Parameter, ParameterKind
from package import get_own_members

MAX_LINE_LENGTH = 76
INDENT = "    "
# Users get these from the library, and never construct them.
CLASSES_WITHOUT_CONSTRUCTORS = {"Frame", "GameState", "PlayerView", "Position"}


def format_function(function):
    """Return the signature of `function`, or of each of its overloads."""
    signatures = []
    for overload in function.overloads or [function]:
        name = overload.name
        if overload.type_parameters:
            name += f"[{', '.join(parameter.name for parameter in overload.type_parameters)}]"
        parameters = list(overload.parameters)
        if function.parent.is_class and "staticmethod" not in function.labels:
            del parameters[0]
        return_type = format_expression(overload.returns, function.module)
        items = format_parameters(parameters, function.module)
        signatures.append(format_list(f"def {name}(", items, f") -> {return_type}"))
    return "\n".join(signatures)


def format_constructor(cls):
    """Return the signature of a call to `cls`, or `None` if it has no constructor of its own."""
    if cls.name in CLASSES_WITHOUT_CONSTRUCTORS:
        return None
    if initializer := get_own_members(cls).get("__init__"):
        items = format_parameters(list(initializer.parameters)[1:], initializer.module)
    elif decorator := find_attrs_decorator(cls):
        items = format_parameters(list_attrs_parameters(cls, decorator), cls.module)
    elif cls.bases:
        return None
    else:
        items = []
    return format_list(f"{cls.name}(", items, ")")


def find_attrs_decorator(cls):
    """Return the expression of the attrs decorator on `cls`, or `None`."""
    for decorator in cls.decorators:
        if decorator.callable_path.startswith("attrs."):
            return decorator.value
    return None


def list_attrs_parameters(cls, decorator):
    """Return the parameters of the `__init__` that the attrs `decorator` generates for `cls`."""
    parameters = []
    for field in cls.members.values():
        if not field.is_attribute or "instance-attribute" not in field.labels:
            continue
        if str(field.value).startswith("attrs.field("):
            options = get_keyword_arguments(field.value)
        else:
            options = {"default": field.value}
        if options.get("init") == "False":
            continue
        kind = ParameterKind.positional_or_keyword
        if (get_keyword_arguments(decorator) | options).get("kw_only") == "True":
            kind = ParameterKind.keyword_only
        default = options.get("default")
        parameters.append(
            Parameter(field.name, annotation=field.annotation, kind=kind, default=default)
        )
    return parameters


def get_keyword_arguments(expression):
    """Return the source of each keyword argument of `expression`, if it is a call, by name."""
    keywords = getattr(parse_expression(expression), "keywords", [])
    return {keyword.arg: ast.unparse(keyword.value) for keyword in keywords}


def format_parameters(parameters, module):
    """Return the source of each public one of `parameters`, with any `/` and `*` separators."""
    items_by_kind = {kind: [] for kind in ParameterKind}
    for parameter in parameters:
        if parameter.name.startswith("_"):
            continue
        item = f"{parameter.name}: {format_expression(parameter.annotation, module)}"
        if parameter.kind is ParameterKind.var_positional:
            item = f"*{item}"
        elif parameter.kind is ParameterKind.var_keyword:
            item = f"**{item}"
        elif parameter.default is not None:
            item += f" = {format_expression(parameter.default, module)}"
        items_by_kind[parameter.kind].append(item)
    if items_by_kind[ParameterKind.positional_only]:
        items_by_kind[ParameterKind.positional_only].append("/")
    if items_by_kind[ParameterKind.keyword_only]:
        items_by_kind[ParameterKind.var_positional] = items_by_kind[
            ParameterKind.var_positional
        ] or ["*"]
    return [item for items in items_by_kind.values() for item in items]


def format_constant(constant):
    """Return the name of `constant`, with its value if that is a literal, or else its type."""
    if isinstance(parse_expression(constant.value), ast.Constant):
        return f"{constant.name} = {constant.value}"
    return f"{constant.name}: {format_expression(constant.annotation, constant.module)}"


def format_alias(alias):
    """Return the definition of `alias`, with one member on each line if it is too long for one."""
    prefix = f"type {alias.name} = " if alias.is_type_alias else f"{alias.name} = "
    value = format_expression(alias.value, alias.module)
    if len(prefix + value) <= MAX_LINE_LENGTH:
        return prefix + value
    if value.startswith("Literal["):
        items = value.removeprefix("Literal[").removesuffix("]").split(", ")
        return format_list(f"{prefix}Literal[", items, "]")
    members = value.replace(" | ", f"\n{INDENT}| ")
    return f"{prefix}(\n{INDENT}{members}\n)"


def format_list(opening, items, closing):
    """Return `items` between `opening` and `closing`, on one line or else on one line each."""
    line = opening + ", ".join(items) + closing
    if len(line) <= MAX_LINE_LENGTH or not items:
        return line
    wrapper = textwrap.TextWrapper(MAX_LINE_LENGTH, INDENT, INDENT * 2, break_long_words=False)
    return "\n".join([opening, *(wrapper.fill(f"{item},") for item in items), closing])
