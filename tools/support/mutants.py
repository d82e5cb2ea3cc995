"""Every small change that can be made, mechanically, to a function's source."""

import ast
import signal
from contextlib import contextmanager
from copy import copy
from itertools import zip_longest

from coursekit.exercises.source import source_of

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Div],
    ast.Mult: [ast.Div, ast.Add, ast.MatMult],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq, ast.Gt, ast.Lt],
    ast.In: [ast.NotIn],
}
LOOKALIKES = [
    {"sum", "mean", "max"},
    {"min", "max"},
    {"mean", "std", "var"},
    {"argmin", "argmax"},
    {"minimum", "maximum"},
    {"all", "any"},
    {"zeros", "ones"},
    {"log", "log2", "exp"},
    {"sort", "argsort", "unique"},
    {"cumsum", "cumprod"},
    {"inv", "pinv"},
    {"tile", "repeat"},
    {"uniform", "normal"},
    {"lower", "upper"},
    {"append", "extend"},
    {"round", "int"},
    {"column_stack", "vstack"},
    {"setdiff1d", "union1d", "intersect1d"},
]


def mutants(function):
    """Pairs of a changed function and its changed line, or "without" and a dropped one."""
    definition = ast.parse(source_of(function)).body[0]
    body = definition.body[1:] if ast.get_docstring(definition) else definition.body
    definition.body = body
    names = sorted(
        {node.arg for node in ast.walk(definition) if isinstance(node, ast.arg)}
        | {
            node.id
            for node in ast.walk(definition)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id != "_"
        }
    )
    seen = {ast.unparse(definition)}
    before = ast.unparse(definition).splitlines()
    for put, node in list(places(definition)):
        for new in changes(node, names):
            put(new)
            source = ast.unparse(definition)
            put(node)
            if source not in seen:
                seen.add(source)
                namespace = dict(function.__globals__)
                exec(source, namespace)
                yield namespace[definition.name], difference(before, source.splitlines())


def difference(before, after):
    old, new = next(pair for pair in zip_longest(before, after, fillvalue="") if pair[0] != pair[1])
    return f"without {old.strip()}" if new.strip() == "pass" else new.strip()


def places(parent):
    """Each node below, with a function that puts another in its place."""
    for field, value in ast.iter_fields(parent):
        if field in ("args", "returns", "annotation") and not isinstance(parent, ast.Call):
            continue
        for index, node in enumerate(value if isinstance(value, list) else [value]):
            if isinstance(node, ast.AST):

                def put(new, field=field, value=value, index=index):
                    if isinstance(value, list):
                        value[index] = new
                    else:
                        setattr(parent, field, new)

                yield put, node
                yield from places(node)


def changed(node, **fields):
    new = copy(node)
    vars(new).update(fields)
    return new


def lookalikes(name):
    return sorted({other for group in LOOKALIKES if name in group for other in group} - {name})


def changes(node, names):
    yield from (changed(node, op=op()) for op in OPERATORS.get(type(getattr(node, "op", 0)), []))
    if isinstance(node, ast.stmt) and not isinstance(node, ast.Return | ast.FunctionDef):
        yield ast.Pass()
    match node:
        case ast.BinOp(left, op, right):
            yield from (left, right)
            if not isinstance(op, ast.Add | ast.Mult | ast.BitAnd | ast.BitOr):
                yield changed(node, left=right, right=left)
        case ast.BoolOp(values=values):
            yield from values
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Compare(ops=[op]):
            yield from (changed(node, ops=[other()]) for other in OPERATORS.get(type(op), []))
        case ast.IfExp(body=body, orelse=orelse):
            yield from (body, orelse)
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            step = 1 if value == int(value) else 0.1
            for other in (value + step, value - step):
                yield ast.parse(repr(round(other, 9)), mode="eval").body
        case ast.Constant(str(value)):
            yield from (ast.Constant(value[1:]), ast.Constant(value[:-1]))
        case ast.Name(name, ast.Load()):
            others = names if name in names else lookalikes(name)
            yield from (ast.Name(other, ast.Load()) for other in others)
        case ast.Attribute(value, "T"):
            yield value
        case ast.Attribute(attr=name):
            yield from (changed(node, attr=other) for other in lookalikes(name))
        case ast.Subscript(value, ctx=ast.Load()):
            yield value
        case ast.Slice():
            yield from (changed(node, **{end: None}) for end in ("lower", "upper", "step"))
            yield changed(node, lower=node.upper, upper=node.lower)
        case ast.Tuple([first, second, *rest]) | ast.List([first, second, *rest]):
            yield changed(node, elts=[second, first, *rest])
        case ast.For(body=body):
            yield changed(node, body=[*body, ast.Break()])
        case ast.Call(func, args, keywords):
            yield from (arg for arg in args if not isinstance(arg, ast.Starred))
            if isinstance(func, ast.Attribute) and ast.unparse(func.value).split(".")[0] != "np":
                yield func.value
            for i in range(len(args) - 1):
                yield changed(node, args=[*args[:i], args[i + 1], args[i], *args[i + 2 :]])
            for keyword in keywords:
                yield changed(node, keywords=[other for other in keywords if other is not keyword])


class OutOfTime(BaseException):
    pass


@contextmanager
def cpu_limit(seconds):
    """Ends a mutant that would never end. It counts this process's own time, not the clock's."""

    def stop(*_):
        raise OutOfTime

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
