"""Loads a student's file without its trial code, and evaluates one test in it."""

# Unlike `ast`, these take no time to import.
import _ast
import builtins
import sys

CodeType = type((lambda: None).__code__)
DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef)
IMPORTS = (_ast.Import, _ast.ImportFrom)
FUTURE_ANNOTATIONS = 0x1000000
SCREEN = sys.stdout


def reply(line: str) -> None:
    SCREEN.write("\x1e" + line + "\n")
    SCREEN.flush()


def names_in(code: CodeType) -> set:
    """The global names that it uses, and those of attributes."""
    names = set(code.co_names)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            names |= names_in(inner)
    return names


class Statement:
    """One of those at the margin of her file."""

    def __init__(self, node: _ast.stmt, path: str, flags: int) -> None:
        self.node = node
        self.code = compile(_ast.Module([node], []), path, "exec", flags)
        self.names = names_in(self.code)
        self.is_declaration = isinstance(node, DEFINITIONS + IMPORTS)
        self.binds = set() if self.is_declaration else stored_names(node)

    def makes(self) -> set:
        if isinstance(self.node, DEFINITIONS):
            return {self.node.name}
        return self.names if isinstance(self.node, IMPORTS) else self.binds


def read_statements(path: str) -> list:
    with open(path, "rb") as file:
        tree = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST)
    statements, flags = [], 0
    for node in tree.body:
        statements.append(Statement(node, path, flags))
        flags |= statements[-1].code.co_flags & FUTURE_ANNOTATIONS
    return statements


def reached(names: set, uses: dict, stop: set) -> set:
    """These names, and those that their definitions use, without going into those of `stop`."""
    found, waiting = set(names), list(names - stop)
    while waiting:
        for name in uses.get(waiting.pop(), set()) - found:
            found.add(name)
            if name not in stop:
                waiting.append(name)
    return found


def load(path: str, asked: set) -> tuple:
    """Gives her names, and the error that kept each further one from being made.

    A statement that calls an asked function, reads the keyboard or sleeps is a trial, and is left out,
    unless it works on a variable that the asked functions use.
    """
    statements = read_statements(path)
    uses, variables = {}, set()
    for statement in statements:
        if isinstance(statement.node, DEFINITIONS):
            uses.setdefault(statement.node.name, set()).update(statement.names)
        else:
            variables |= statement.binds
    needed = (reached(asked, uses, set()) & variables) - asked

    module = sys.modules["solution"] = type(sys)("solution")
    scope, failures = module.__dict__, {}
    scope["__file__"] = path
    for statement in statements:
        touched = reached(statement.names, uses, asked)
        ready = {name: scope[name] for name in asked if callable(scope.get(name))}
        is_trial = touched & (set(ready) | {"input", "stdin", "sleep"}) and not touched & needed
        if is_trial and not statement.is_declaration and not statement.binds & asked:
            continue
        try:
            exec(statement.code, scope)
        except BaseException as error:
            for name in statement.makes() - set(scope):
                failures.setdefault(name, error)
        # As after `total = total(1, 2)`.
        for name, function in ready.items():
            if not callable(scope.get(name)):
                scope[name] = function
    return scope, failures


def stored_names(node: _ast.AST) -> set:
    names, waiting = set(), [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, _ast.Name) and isinstance(node.ctx, _ast.Store):
            names.add(node.id)
        elif isinstance(node, _ast.AST):
            waiting += [getattr(node, field, None) for field in node._fields]
    return names


def written(value: object) -> str:
    """As `repr`, with a subclass written as its plain kind, and with no address."""
    if isinstance(value, dict):
        return "{%s}" % ", ".join(written(key) + ": " + written(value[key]) for key in value)
    if isinstance(value, list):
        return "[%s]" % ", ".join(map(written, value))
    if isinstance(value, tuple):
        return "(%s)" % "".join(written(item) + ", " for item in value)
    if isinstance(value, (set, frozenset)):
        return "{%s}" % ", ".join(map(written, value)) if value else "set()"
    text = repr(value)
    if text.startswith("<") and " at 0x" in text:
        return "<%s object>" % type(value).__name__
    return text.replace("\n", " ").replace("\r", " ").replace("\x1e", " ")


def fail(error: BaseException) -> None:
    """Ends as the error would have, with a traceback that starts at her own line."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename in (__file__, "<call>"):
        trace = trace.tb_next
    error.__suppress_context__ = True
    sys.__excepthook__(type(error), error.with_traceback(trace), trace)
    sys.exit(1)


def names_for_test(test: CodeType, text: str, scope: dict, asked: set) -> dict:
    """What else she has defined must not change the meaning of the teacher's words."""
    names = {"inf": float("inf"), "nan": float("nan"), "true": True, "false": False}
    for name in names_in(test):
        if name in asked or not hasattr(builtins, name):
            if name in scope:
                names[name] = scope[name]
            elif name not in asked and name + "." in text:
                try:
                    names[name] = __import__(name)
                except ImportError:
                    pass
    return names


def main(file: str, required: list) -> None:
    numbers, _, text = sys.stdin.read().partition("\n")
    asked = set(required)
    try:
        test = compile(text.strip(), "<call>", "eval")
    except SyntaxError as error:
        fail(error)
    scope, failures = load(sys.path[0] + "/" + file, asked)
    for name in required:
        if name in names_in(test) and not callable(scope.get(name)):
            if name in failures and name not in scope:
                fail(failures[name])
            return reply("missing " + name)
    sys.stdout = SCREEN
    reply("call")
    try:
        value = eval(test, names_for_test(test, text, scope, asked))
    except SystemExit:
        return
    except BaseException as error:
        is_in_test = error.__traceback__.tb_next.tb_next is None
        if numbers and is_in_test and isinstance(error, TypeError) and "argument" in str(error):
            return reply("arguments")
        for name, earlier in failures.items():
            if isinstance(error, NameError) and repr(name) in str(error):
                fail(earlier)
        fail(error)
    try:
        reply("value " + written(value))
    except RecursionError:
        reply("result")
