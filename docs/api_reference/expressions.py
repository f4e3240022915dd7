"""Rewrite annotations and default values so that they contain only public names."""

import ast

import griffe
from package import get_definition, is_exported, list_all_exports

# A private protocol is shown as the standard class that users pass for it.
CLASS_BY_PROTOCOL = {"RandomBits": "random.Random"}
TRANSPARENT_WRAPPERS = {"Annotated", "ClassVar", "Final"}


def format_expression(expression, module):
    """Return the source of `expression`, which appears in `module`, with only public names.

    Raises `ValueError` if it refers to a private class or function that has no public equivalent.
    """
    source = ast.unparse(expand_private_names(expression, module))
    return source if '"' in source else source.replace("'", '"')


def expand_private_names(expression, module, type_arguments=None):
    """Return the syntax tree of `expression`, with each private name of `module` expanded."""
    return PrivateNameExpander(module, type_arguments or {}).visit(parse_expression(expression))


def parse_expression(expression):
    """Return the syntax tree of `expression`, which is a string or a Griffe expression."""
    return ast.parse(str(expression), mode="eval").body


class PrivateNameExpander(ast.NodeTransformer):
    """Replace private aliases and constants by their values, and unwrap `Annotated`.

    Inside a generic alias, `type_arguments` maps each type parameter's name to its argument.
    """

    def __init__(self, module, type_arguments):
        self.module = module
        self.type_arguments = type_arguments

    def visit_Name(self, node):
        if node.id in self.type_arguments:
            return self.type_arguments[node.id]
        definition = self.find_definition(node)
        return node if definition is None else expand_definition(definition)

    def visit_Attribute(self, node):
        definition = self.find_definition(node)
        return self.generic_visit(node) if definition is None else expand_definition(definition)

    def visit_BinOp(self, node):
        # Parsing the joined operands flattens a nested union, which would be shown in parentheses.
        self.generic_visit(node)
        if not isinstance(node.op, ast.BitOr):
            return node
        return parse_expression(f"{ast.unparse(node.left)} | {ast.unparse(node.right)}")

    def visit_Subscript(self, node):
        arguments = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        if ast.unparse(node.value) in TRANSPARENT_WRAPPERS:
            return self.visit(arguments[0])
        alias = self.find_definition(node.value)
        if alias is None or is_exported(alias) or not alias.is_type_alias:
            return self.generic_visit(node)
        names = [parameter.name for parameter in alias.type_parameters]
        type_arguments = dict(zip(names, map(self.visit, arguments), strict=True))
        return expand_private_names(alias.value, alias.module, type_arguments)

    def find_definition(self, node):
        """Return the module-level object of this package that `node` names, or `None`."""
        try:
            definition = get_definition(self.module[ast.unparse(node)])
        except KeyError, griffe.AliasResolutionError:  # A builtin, or another library's name
            return None
        return None if definition.is_module or not definition.parent.is_module else definition


def expand_definition(definition):
    """Return the syntax tree that stands for `definition` in the reference."""
    if is_exported(definition):
        return ast.Name(definition.name)
    if definition.is_attribute or definition.is_type_alias:
        return expand_private_names(definition.value, definition.module)
    if definition.name in CLASS_BY_PROTOCOL:
        return parse_expression(CLASS_BY_PROTOCOL[definition.name])
    if subclass_names := list_public_subclass_names(definition):
        return parse_expression(" | ".join(subclass_names))
    raise ValueError(
        f"{definition.path} appears in a public signature, but is not exported. "
        "Export it or, if it is a protocol, add it to CLASS_BY_PROTOCOL."
    )


def list_public_subclass_names(base):
    """Return the exported subclasses of `base`, with a union such as `Event` for its members."""
    exports = list_all_exports(base.package)
    names = {cls.name for cls in exports if cls.is_class and base in cls.mro()}
    for alias in exports:
        if alias.is_attribute or alias.is_type_alias:
            member_names = set(str(alias.value).split(" | "))
            if member_names <= names:
                names = names - member_names | {alias.name}
    return sorted(names)
