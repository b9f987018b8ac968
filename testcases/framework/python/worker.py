"""Runs a problem's reference.py for the grader, which has confined this process.

A request is a line of JSON, and then the bytes of the inputs. The answer is a line of JSON, and
then the bytes of the results, in the order of the request. reference.py starts afresh each time.
"""

import contextlib
import io
import json
import signal
import socket
import warnings
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any, NoReturn

Json = dict[str, Any]

FILE = "reference.py"
SOCKET = 3
WAITING_FACTOR = 6  # Of the wall time over the CPU time, for a busy machine.
SHOWN_OUTPUT = 2000

grader = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM, 0, SOCKET)
from_grader = grader.makefile("rb")

try:
    import numpy as np
    import okk_reference
except ImportError as missing:
    grader.sendall(f"it cannot import NumPy ({missing})\n".encode())
    raise SystemExit from None


class Mistake(BaseException):
    """The author's, though Python raised nothing. `except Exception` does not hide it."""


class Call:
    def __init__(self, request: Json, inputs: Json) -> None:
        self.request = request
        self.inputs = inputs
        self.to_send: list[Any] = []
        self.line = 1  # For a mistake that shows only after the function has returned.

    def run(self) -> Json:
        okk_reference.sparse = self.request["sparse"]
        module: Json = {"__name__": "reference"}
        exec(compile(self.request["source"], FILE, "exec"), module)
        if not callable(module.get("solve")):
            raise Mistake("it defines no function solve")
        name = self.request["function"]
        if not name:
            return {"prepares": "prepare" in module}
        results = self.invoke(module[name])
        wanted = {tensor["name"]: tensor for tensor in self.request["results"]}
        if not isinstance(results, dict):
            raise Mistake(f"{name} must return a dict by tensor, not {type(results).__name__}")
        for key in sorted(map(str, results.keys() - wanted.keys())):
            raise Mistake(f"{name} returns '{key}', which is none of {', '.join(wanted)}")
        if name == "prepare":
            given = [key for key in wanted if key in results]
            return {key: self.prepared(wanted[key], results[key]) for key in given}
        for key in sorted(wanted.keys() - results.keys()):
            raise Mistake(f"solve returns nothing for '{key}'")
        return {key: self.solved(wanted[key], results[key]) for key in wanted}

    def invoke(self, function: Callable[..., object]) -> object:
        offered = self.request["arguments"] | self.inputs
        code = getattr(function, "__code__", None)
        if code is None:
            return function(**offered)
        self.line = code.co_firstlineno
        if not code.co_flags & 8:  # It has no **others.
            taken = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
            offered = {name: value for name, value in offered.items() if name in taken}
        return function(**offered)

    def numbers(self, tensor: Json, value: object) -> Any:
        name, shape = tensor["name"], tuple(tensor["shape"])
        array = np.asarray(value)
        if array.dtype.kind not in "biuf":
            raise Mistake(f"'{name}' must be an array of real numbers, not of {array.dtype}")
        if array.shape != shape and not (array.ndim == 0 and shape == (1,)):
            raise Mistake(f"'{name}' has the shape {array.shape}, but problem.toml says {shape}")
        array = array.reshape(shape)
        kind = np.dtype(tensor["type"])
        limits: Any = np.finfo(kind) if kind.kind == "f" else np.iinfo(kind)
        low, high = float(limits.min), float(limits.max)
        if not low <= float(array.min()) <= float(array.max()) <= high:  # False for a NaN.
            at = np.argwhere(~((array >= low) & (array <= high)))[0].tolist()
            raise Mistake(f"{name}{at} is {array[tuple(at)]}, which is no {kind} number")
        return array

    def exact(self, tensor: Json, value: object) -> Any:
        array = self.numbers(tensor, value)
        stored = array.astype(tensor["type"], copy=False)
        if stored.dtype.kind != "f" and array.dtype.kind == "f" and (stored != array).any():
            raise Mistake(f"'{tensor['name']}' has fractions; round them, or give a tolerance")
        return stored

    def prepared(self, tensor: Json, value: object) -> int:
        return self.store(self.exact(tensor, value))

    def solved(self, tensor: Json, result: object) -> Json:
        if not isinstance(result, tuple):
            return {"value": self.store_value(self.exact(tensor, result))}
        if len(result) != 2:
            raise Mistake(f"'{tensor['name']}' must be a value, or (value, tolerance)")
        return {
            "value": self.store_value(self.numbers(tensor, result[0])),
            "tolerance": self.store(self.tolerance(tensor, result[1])),
        }

    def store_value(self, array: Any) -> int:
        width = np.float32 if np.can_cast(array.dtype, np.float32) else np.float64
        return self.store(array.astype(width, copy=False))

    def tolerance(self, tensor: Json, value: Any) -> Any:
        subject, shape = f"the tolerance of '{tensor['name']}'", tuple(tensor["shape"])
        try:
            array = np.asarray(value, np.float32)
            whole = np.broadcast_to(array, shape)
        except (TypeError, ValueError):
            raise Mistake(f"{subject} must be a number, or an array that fits {shape}") from None
        if not 0 <= array.min() <= array.max() < np.inf:
            raise Mistake(f"{subject} must be finite and not negative")
        return array if array.size == 1 else whole

    def store(self, array: Any) -> int:
        self.to_send.append(np.ascontiguousarray(array).reshape(-1).view(np.uint8))
        return len(self.to_send[-1])

    def describe(self, error: BaseException) -> Json:
        trace = error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename == FILE:
                self.line = trace.tb_lineno
            trace = trace.tb_next
        if isinstance(error, SyntaxError) and error.filename == FILE:
            return {"line": error.lineno or 1, "mistake": error.msg}
        kind = "" if isinstance(error, Mistake) else f"{type(error).__name__}: "
        return {"line": self.line, "mistake": (kind + str(error))[:SHOWN_OUTPUT]}


@contextlib.contextmanager
def time_limit(seconds: int) -> Iterator[None]:
    def stop(number: int, frame: FrameType | None) -> NoReturn:
        raise Mistake(f"it ran for longer than its limit of {seconds} s")

    signal.signal(signal.SIGPROF, stop)
    signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, seconds * WAITING_FACTOR)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)


def receive(tensor: Json) -> Any:
    array = np.empty(tensor["shape"], tensor["type"])
    from_grader.readinto(array.reshape(-1).view(np.uint8).data)
    return array


def serve(request: Json) -> None:
    call = Call(request, {tensor["name"]: receive(tensor) for tensor in request["inputs"]})
    printed = io.StringIO()
    try:
        with time_limit(request["seconds"]), contextlib.redirect_stdout(printed):
            answer: Json = {"results": call.run()}
    except BaseException as error:
        answer = call.describe(error) | {"printed": printed.getvalue()[-SHOWN_OUTPUT:]}
        call.to_send.clear()
    for part in json.dumps(answer).encode() + b"\n", *call.to_send:
        grader.sendall(part)


def main() -> None:
    warnings.simplefilter("ignore")  # A NaN that matters is reported with its place.
    grader.sendall(b"\n")  # Any other first line says why Python cannot work.
    for line in from_grader:
        serve(json.loads(line))


main()
