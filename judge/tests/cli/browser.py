"""Drives headless Chromium over its debugging pipe, so no port is opened and no driver is needed."""

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess

import pytest

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --disable-dev-shm-usage --remote-debugging-pipe""".split()
# These save starting a process for each page, and for parts of a window that nobody sees.
UNUSED_FEATURES = """BackForwardCache RenderDocument ProactivelySwapBrowsingInstance
SpareRendererForSitePerProcess WebUIOmniboxPopup WebUIOmniboxAimPopup InitialWebUI""".split()
FLAGS += [
    "--disable-site-isolation-trials",
    "--disable-extensions",
    "--disable-features=" + ",".join(UNUSED_FEATURES),
]


def high_pipe():
    """Both ends are above the descriptors that Chromium wants its own on."""
    ends = os.pipe()
    moved = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 10) for end in ends]
    for end in ends:
        os.close(end)
    return moved


class Browser:
    """One tab. `events` holds what the browser has reported since the page was opened."""

    def __init__(self, profile):
        program = shutil.which("chromium") or shutil.which("google-chrome")
        if not program:
            pytest.skip("needs chromium")
        its_input, self.commands = high_pipe()
        self.replies, its_output = high_pipe()
        flags = [*FLAGS, f"--user-data-dir={profile}", "--host-resolver-rules=MAP * ~NOTFOUND"]
        self.process = subprocess.Popen(
            [program, *flags, *(["--no-sandbox"] if os.geteuid() == 0 else []), "about:blank"],
            preexec_fn=lambda: (os.dup2(its_input, 3), os.dup2(its_output, 4)),
            close_fds=False,
            env={**os.environ, "HOME": str(profile)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        os.close(its_input)
        os.close(its_output)
        self.unread, self.events, self.sent, self.session = b"", [], 0, {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def close(self):
        os.close(self.commands)
        os.close(self.replies)
        try:
            self.process.wait(30)
        finally:
            self.process.kill()

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.replies], [], [], 120)[0], "the browser does not answer"
            more = os.read(self.replies, 1 << 20)
            assert more, "the browser has ended"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(message)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.sent += 1
        message = {"id": self.sent, "method": method, "params": params, **self.session}
        os.write(self.commands, json.dumps(message).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.sent:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def reported(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path, view="", width=1280, height=800):
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )
        for url in ("about:blank", f"{path.as_uri()}#{view}"):
            self.events.clear()
            self.call("Page.navigate", url=url)
            while not self.reported("Page.loadEventFired"):
                self.receive()

    def run(self, script):
        """The script's value, once the page has handled the events that it caused."""
        settle = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        self.call("Runtime.evaluate", expression=settle, awaitPromise=True)
        return reply["result"].get("value")

    def wait_for(self, selector):
        for _ in range(1000):
            if self.run(f"document.querySelector({json.dumps(selector)}) !== null"):
                return
        pytest.fail(f"{selector} never appears")

    def texts(self, selector):
        """Of the matching elements in the view that is shown."""
        found = f"document.querySelectorAll({json.dumps('section.shown ' + selector)})"
        return self.run(f"[...{found}].map(node => node.textContent.trim())")

    def act(self, selector, action):
        self.run(f"document.querySelector({json.dumps(selector)}).{action}")

    def type(self, selector, text):
        self.act(selector, "select()")
        self.act(selector, "focus()")
        self.call("Input.insertText", text=text)

    def press(self, key, code, text=""):
        for kind in ("keyDown", "keyUp"):
            self.call(
                "Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code, text=text
            )
        self.run("0")

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def trouble(self):
        """Script errors, dialogs, breaches of the page's policy, and requests for anything else."""
        requests = [event["request"]["url"] for event in self.reported("Network.requestWillBeSent")]
        return [
            *self.reported("Runtime.exceptionThrown"),
            *self.reported("Page.javascriptDialogOpening"),
            *self.reported("Log.entryAdded"),
            *[url for url in requests[1:] if not url.startswith("data:")],
        ]
