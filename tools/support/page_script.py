"""Call a function of one of the page's scripts, with Deno in place of a browser."""

import json
import os
import subprocess
from contextlib import contextmanager

from deno import find_deno_bin

_SERVE = """
const script = await import(%s);
for await (const line of (await import("node:readline")).createInterface(process.stdin)) {
  console.log(JSON.stringify(script[%s](...JSON.parse(line))));
}
"""


@contextmanager
def script_function(path, name):
    """Gives a Python function with the same arguments and result, as far as JSON carries them."""
    command = [find_deno_bin(), "eval", _SERVE % (json.dumps(path.as_uri()), json.dumps(name))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=os.environ | {"DENO_NO_UPDATE_CHECK": "1"}, **pipes) as deno:

        def call(*arguments):
            print(json.dumps(arguments), file=deno.stdin, flush=True)
            return json.loads(deno.stdout.readline())

        yield call
