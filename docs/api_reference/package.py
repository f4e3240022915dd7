"""Load the package with Griffe, and find its public modules, names and class members."""

import ast
import functools

import griffe


class TypeCheckerView(griffe.Extension):
    """Drop the branches that `TYPE_CHECKING` excludes, to document what a type checker sees."""

    def on_module_node(self, *, node, **_):
        for statement in ast.walk(node):
            match statement:
                case ast.If(test=ast.Name("TYPE_CHECKING")):
                    statement.orelse = []
                case ast.If(test=ast.UnaryOp(ast.Not(), ast.Name("TYPE_CHECKING"))):
                    statement.body = []


def load_package(source_directory):
    """Return Griffe's model of the package in `source_directory`."""
    return griffe.load(
        "knockout_whist",
        search_paths=[source_directory],
        extensions=griffe.Extensions(TypeCheckerView()),
        docstring_parser="google",
        docstring_options={
            "warnings": False,
            "returns_multiple_items": False,
            "returns_named_value": False,
            "returns_type_in_property_summary": False,
        },
        allow_inspection=False,
        try_relative_path=False,
    )


def list_optional_modules(package):
    """Return the public submodules of `package`, sorted by name."""
    modules = [member for member in package.members.values() if not member.is_alias]
    modules = [module for module in modules if module.is_module and module.name[0] != "_"]
    return sorted(modules, key=lambda module: module.name)


def list_exports(module):
    """Return the definition of each name in the `__all__` of `module`."""
    return [get_definition(module[str(name)]) for name in module.exports]


@functools.cache
def list_all_exports(package):
    """Return the definition of every name that `package` or a public submodule exports."""
    modules = [package, *list_optional_modules(package)]
    return [definition for module in modules for definition in list_exports(module)]


def get_definition(member):
    """Return the object that `member` imports, or `member` itself if it is not an import."""
    return member.final_target if member.is_alias else member


def is_exported(definition):
    """Return whether `definition` is in the `__all__` of a public module."""
    return definition in list_all_exports(definition.package)


def is_enum(cls):
    """Return whether `cls` is a direct subclass of a class in the `enum` module."""
    return any(base.canonical_path.startswith("enum.") for base in cls.bases)


def get_own_members(cls):
    """Return the members of `cls` and of its private bases, which have no entry, by name."""
    members = {}
    for base in reversed(cls.resolved_bases):
        if not is_exported(base):
            members |= get_own_members(base)
    return members | cls.members
