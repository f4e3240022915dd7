"""Render the Markdown entry of one exported name. An entry is a list of Markdown blocks."""

import re
import textwrap

from expressions import format_expression
from griffe import DocstringSectionKind
from package import get_own_members, is_enum, is_exported
from signatures import format_alias, format_constant, format_constructor, format_function

MAX_LINE_LENGTH = 100
# An undocumented attribute of the key is described by the value's attribute of the same name.
DESCRIPTION_SOURCE_BY_CLASS = {"Frame": "PlayerView"}


def get_kind(definition):
    """Return what `definition` is, such as `"class"`. It keeps `Hint` and `hint` distinct."""
    if definition.is_class:
        return "enum" if is_enum(definition) else "class"
    if definition.is_function:
        return "function"
    if definition.name.isupper():
        return "constant"
    return "type" if definition.name[0].isupper() else "alias"


def render_link(definition, page=""):
    """Return a link to the entry of `definition` on `page`, by default the current page."""
    return f"[`{definition.name}`]({page}#{get_kind(definition)}-{definition.name.lower()})"


def render_entry(definition, level):
    """Return the entry of `definition`, under a heading of `level`."""
    kind = get_kind(definition)
    heading = f"{'#' * level} {kind} `{definition.name}`"
    if definition.is_class:
        return [heading, *render_class(definition, level)]
    formatters = {"function": format_function, "constant": format_constant}
    signature = formatters.get(kind, format_alias)(definition)
    return [heading, render_code(signature), *render_docstring(definition)]


def render_class(cls, level):
    """Return the constructor, docstring, bases, attributes and methods of `cls`."""
    members = get_own_members(cls)
    constructor = format_constructor(cls)
    blocks = [render_code(constructor)] if constructor else []
    blocks += render_docstring(cls) + render_bases(cls)
    if constructor and "__init__" in members:
        blocks += render_docstring(members["__init__"])

    attributes = [
        member for name, member in members.items() if member.is_attribute and name[0] != "_"
    ]
    enum_members = [each for each in attributes if is_enum(cls) and "property" not in each.labels]
    blocks += render_list("Members", [render_enum_member(cls, each) for each in enum_members])
    blocks += render_list(
        "Attributes",
        [render_attribute(cls, each) for each in attributes if each not in enum_members],
    )

    for method in filter(is_documented_method, members.values()):
        decorators = sorted(method.labels & {"classmethod", "staticmethod"})
        signature = "".join(f"@{name}\n" for name in decorators) + format_function(method)
        heading = f"{'#' * (level + 1)} method `{cls.name}.{method.name}`"
        blocks += [heading, render_code(signature), *render_docstring(method)]
    return blocks


def is_documented_method(member):
    """Return whether `member` is a public method, or a special method with a docstring."""
    if not member.is_function or member.name == "__init__":
        return False
    return member.name[0] != "_" or (member.is_special and member.has_docstring)


def render_bases(cls):
    """Return a sentence that names the public base classes of `cls`, if it has any."""
    names = [render_link(base) for base in cls.resolved_bases if is_exported(base)]
    names += [
        f"`{base.canonical_path}`"
        for base in cls.bases
        if not base.canonical_path.startswith(f"{cls.package.name}.")
    ]
    return [f"It is a subclass of {' and '.join(names)}."] if names else []


def render_enum_member(cls, member):
    """Return the list item for `member` of the enum `cls`."""
    value = format_expression(member.value, member.module)
    return render_item(f"`{member.name} = {value}`", get_attribute_description(cls, member.name))


def render_attribute(cls, attribute):
    """Return the list item for `attribute`, which is a field or a property of `cls`."""
    term = f"`{attribute.name}`"
    if attribute.annotation is not None:
        term += f" (`{format_expression(attribute.annotation, attribute.module)}`)"
    return render_item(term, get_attribute_description(cls, attribute.name))


def get_attribute_description(cls, name):
    """Return the docstring of the attribute `name`, or its description in that of `cls`."""
    if name in cls.all_members and cls.all_members[name].has_docstring:
        return cls.all_members[name].docstring.value
    for section in cls.docstring.parsed:
        if section.kind is DocstringSectionKind.attributes:
            for attribute in section.value:
                if attribute.name == name:
                    return attribute.description
    if cls.name in DESCRIPTION_SOURCE_BY_CLASS:
        return get_attribute_description(cls.package[DESCRIPTION_SOURCE_BY_CLASS[cls.name]], name)
    return ""


def render_docstring(definition):
    """Return the docstring of `definition`, except for its "Attributes:" section.

    Raises `ValueError` for a kind of section that has no Markdown form here.
    """
    blocks = []
    for section in definition.docstring.parsed if definition.docstring else []:
        match section.kind:
            case DocstringSectionKind.text:
                blocks.append(section.value)
            case DocstringSectionKind.parameters:
                items = [render_item(f"`{each.name}`", each.description) for each in section.value]
                blocks += render_list("Parameters", items)
            case DocstringSectionKind.returns:
                blocks.append(wrap_text(f"**Returns:** {section.value[0].description}"))
            case DocstringSectionKind.raises:
                items = [
                    render_item(f"`{each.annotation}`", each.description) for each in section.value
                ]
                blocks += render_list("Raises", items)
            case DocstringSectionKind.attributes:
                pass
            case kind:
                raise ValueError(f"{definition.path} has an unsupported section: {kind.value}.")
    return blocks


def get_summary(definition):
    """Return the first sentence of the docstring of `definition`."""
    return re.split(r"(?<=\.)\s", definition.docstring.value)[0]


def render_code(source):
    """Return `source` as a stub block, which the tests of `python` snippets don't run."""
    return f"```pyi\n{source}\n```"


def render_list(title, items):
    """Return `items` under `title`, or no blocks if there are no items."""
    return [f"**{title}**", "\n".join(items)] if items else []


def render_item(term, description):
    """Return a list item for `term`, followed by its `description` if it has one."""
    return wrap_text(f"- {term}: {description}" if description else f"- {term}", indent="  ")


def wrap_text(text, indent=""):
    """Return `text` as one wrapped paragraph, with `indent` before each line but the first."""
    return textwrap.fill(
        " ".join(text.split()),
        MAX_LINE_LENGTH,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
