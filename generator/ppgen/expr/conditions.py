"""Which names a template's conditions take as truth values or as numbers, and not as text."""

from collections.abc import Iterator

from jinja2 import nodes


def tested(tree: nodes.Template) -> frozenset[str]:
    """By the ifs within it."""
    ifs: Iterator[nodes.If | nodes.CondExpr | nodes.For]
    ifs = tree.find_all((nodes.If, nodes.CondExpr, nodes.For))
    return frozenset(name for node in ifs for name in _taken(node.test))


def decisive(tree: nodes.Template) -> frozenset[str]:
    """By a test of the one expression that it holds."""
    output = tree.find(nodes.Output)
    return frozenset(_taken(output.nodes[0]) if output else ())


def _taken(node: nodes.Node | None) -> Iterator[str]:
    match node:
        case (
            nodes.Name(name=name)
            | nodes.Getattr(node=nodes.Name(name="row"), attr=name)
            | nodes.Getitem(node=nodes.Name(name="row"), arg=nodes.Const(value=str(name)))
        ):
            yield name
        case nodes.Not() | nodes.And() | nodes.Or() | nodes.CondExpr():
            for operand in node.iter_child_nodes():
                yield from _taken(operand)
        case nodes.Filter(name="default"):
            yield from _taken(node.node)
        case nodes.Compare():
            sides = [node.expr, *(operand.expr for operand in node.ops)]
            if not any(map(_is_text, sides)):
                for side in sides:
                    yield from _taken(side)


def _is_text(node: nodes.Node) -> bool:
    """Or a list of nothing else."""
    if isinstance(node, nodes.List | nodes.Tuple):
        return all(map(_is_text, node.items))
    return isinstance(node, nodes.Const) and isinstance(node.value, str)
