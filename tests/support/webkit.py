"""WebKitGTK, the engine of Safari, through WebDriver: Playwright cannot use a system's WebKit."""

import json
import os
import shutil
import signal
import subprocess
import time
import urllib.request
from contextlib import contextmanager

from firmware.web.listening import LOOPBACK, listen
from tests.support.served import PATIENCE_S

PROGRAMS = ("WebKitWebDriver", "xvfb-run")
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's fixed key


def is_installed():
    return all(map(shutil.which, PROGRAMS))


def _call(address, body=None):
    request = urllib.request.Request(address, None if body is None else json.dumps(body).encode())
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
        request, timeout=PATIENCE_S
    ) as reply:
        return json.load(reply)["value"]


@contextmanager
def webkit():
    """Yields a function that opens a page in a window of its own."""
    with listen(LOOPBACK, 0) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--host={LOOPBACK}", f"--port={port}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        command, start_new_session=True, env=os.environ | {"LANG": "C.UTF-8"}, **quiet
    ) as driver:
        try:
            session = _new_session(f"http://{LOOPBACK}:{port}/session")
            yield lambda: Page(session)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def _new_session(address):
    give_up_s = time.monotonic() + PATIENCE_S
    while True:
        try:
            return f"{address}/{_call(address, {'capabilities': {}})['sessionId']}"
        except OSError:
            if time.monotonic() > give_up_s:
                raise
            time.sleep(0.1)


class Page:
    def __init__(self, session):
        self._session = session
        self._window = _call(f"{session}/window/new", {"type": "window"})["handle"]
        self._do("window/rect", {"width": 360, "height": 700})

    def goto(self, address):
        self._do("url", {"url": address})

    def evaluate(self, script, *values):
        return self._do("execute/sync", {"script": f"return {script}", "args": values})

    def shows(self, selector):
        return self.evaluate(
            "Boolean(document.querySelector(arguments[0])?.getClientRects().length)", selector
        )

    def wait_until(self, script):
        give_up_s = time.monotonic() + PATIENCE_S
        while not self.evaluate(script):
            assert time.monotonic() < give_up_s, script
            time.sleep(0.05)

    def inner_text(self, selector):
        return self.evaluate("document.querySelector(arguments[0]).innerText", selector)

    def click(self, selector):
        self._do(f"element/{self._find(selector)[_ELEMENT]}/click", {})

    def hold(self, selector, down):
        move = {"type": "pointerMove", "origin": self._find(selector), "x": 0, "y": 0}
        steps = [move, {"type": "pointerDown", "button": 0}] if down else [{"type": "pointerUp", "button": 0}]
        self._do("actions", {"actions": [{"type": "pointer", "id": "finger", "actions": steps}]})

    def _find(self, selector):
        return self._do("element", {"using": "css selector", "value": selector})

    def _do(self, command, body):
        _call(f"{self._session}/window", {"handle": self._window})
        return _call(f"{self._session}/{command}", body)
