"""The browser's game in headless Chromium, served from this machine by a plain web server."""

import base64
import functools
import http.server
import json
import os
import re
import shutil
import tempfile
import threading
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

ROOT = Path(__file__).resolve().parents[2]
FOLDER = Path(os.environ.get("MUSTER_WEB", ROOT / "build/web"))
PATIENCE = int(os.environ.get("WINDOW_PATIENCE", 1200)) / 10  # seconds for each step
ALT, CTRL, SHIFT = 1, 2, 8

# The game's log, as the window tests read it. Of the lines that list a frame's widgets, only the last is kept.
LOGGER = """
globalThis.musterVariables = {MUSTER_LOG: %s};
globalThis.gameLog = [];
globalThis.lastFrame = "";
console.log = (line) => line.startsWith("frame ") ? lastFrame = line : gameLog.push(line);
"""

# The same module that the page loaded, started once more as the command line.
COMMAND_LINE = """
const [words, files, done] = arguments;
(async () => {
  const lines = [], print = (line) => lines.push(line);
  const script = document.querySelector("link[rel=modulepreload]").href;
  const program = await (await import(script)).default({
    print, printErr: print, tabs: {own: 1, open: new Set([1])}, preRun: ({ENV}) => ENV.MUSTER_DATA = "/muster"});
  program.FS.mkdir("/work");
  program.FS.chdir("/work");
  for (const [name, text] of Object.entries(files)) program.FS.writeFile(name, Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
  const status = program.callMain(words);
  const made = program.FS.readdir(".").filter((name) => name[0] != "." && !(name in files));
  const encode = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return [status, lines, Object.fromEntries(made.map((name) => [name, encode(program.FS.readFile(name))]))];
})().then(done, (error) => done([3, [String(error.stack ?? error)], {}]));
"""


class Handler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def copyfile(self, source, out):
        """A test may hold the program back half way, to look at the page meanwhile."""
        if self.path.endswith(".wasm"):
            out.write(source.read(os.fstat(source.fileno()).st_size // 2))
            self.server.flowing.wait()
        super().copyfile(source, out)


class Browser:
    def __init__(self, width=1280, height=720, density=1, log="widgets", folder=FOLDER):
        self.log_level = log
        self.scratch = Path(tempfile.mkdtemp())
        self.downloads = self.scratch / "downloads"
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        self.server.flowing = threading.Event()
        self.server.flowing.set()
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.address = f"http://localhost:{self.server.server_port}/"
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
        for flag in [*flags.split(), "disable-sync", "mute-audio", f"user-data-dir={self.scratch}/profile"]:
            options.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.add_experimental_option("prefs", {"download.default_directory": str(self.downloads),
                                                  "profile.default_content_setting_values.automatic_downloads": 1})
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        options.unhandled_prompt_behavior = "ignore"
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.driver.set_script_timeout(1800)
        self.size = (width, height, density)
        self.prepare_tab()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.flowing.set()
        self.driver.quit()
        self.server.shutdown()
        shutil.rmtree(self.scratch, ignore_errors=True)

    def send(self, command, **arguments):
        return self.driver.execute_cdp_cmd(command, arguments)

    def script(self, text, *arguments):
        return self.driver.execute_script(text, *arguments)

    def element(self, selector):
        return self.driver.find_element("css selector", selector)

    def prepare_tab(self):
        self.send("Page.addScriptToEvaluateOnNewDocument", source=LOGGER % json.dumps(self.log_level))
        self.resize(*self.size)

    def resize(self, width, height, density):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=density, mobile=False)

    def errors(self):
        """What the console has shown as errors since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]

    def until(self, what, question, pause=0.02):
        deadline = time.monotonic() + PATIENCE
        while True:
            is_last_try = time.monotonic() > deadline or self.script("return !document.querySelector('#again').hidden")
            if answer := question():
                return answer
            if is_last_try:
                raise AssertionError(f"gave up waiting for {what}. The log: {self.log()} {self.errors()}")
            time.sleep(pause)

    def log(self):
        return self.script("return gameLog")

    def expect(self, pattern, pause=0.02):
        """Waits for a line of the game's log, and takes it out."""
        def take():
            for index, line in enumerate(self.log()):
                if match := re.match(pattern, line):
                    self.script("gameLog.splice(arguments[0], 1)", index)
                    return match
        return self.until(pattern, take, pause)

    def visit(self, query=""):
        self.driver.get("about:blank")
        self.driver.get(self.address + query)
        self.expect("ready")

    def reload(self):
        self.driver.refresh()
        self.expect("ready")

    def widgets(self):
        rows = [row.split("\t") for row in self.script("return lastFrame").split("|")[1:-1]]
        return {name: tuple(map(int, at.split())) for at, *names in rows for name in names}

    def find_place(self, x, y):
        words = self.script("return lastFrame").split()
        if words and words[6] == "still":
            left, top, zoom = map(float, words[3:6])
            return round(left + x * zoom), round(top + y * zoom)

    def mouse(self, kind, button="none"):
        self.send("Input.dispatchMouseEvent", type=kind, x=self.at[0], y=self.at[1], button=button, clickCount=1)

    def point_to(self, target, held="none"):
        """A label or an action's name, or a place on the map. A frame that shows the pointer has taken in all input."""
        def is_there():
            at = self.widgets().get(target) if isinstance(target, str) else self.find_place(*target)
            if at:
                self.at = at
                self.mouse("mouseMoved", held)
                return self.script("return lastFrame").startswith("frame %d %d " % at)
        self.until(f"the pointer to be on {target}", is_there)

    def click(self, target, button="left"):
        self.point_to(target)
        self.mouse("mousePressed", button)
        self.mouse("mouseReleased", button)

    def drag(self, start, end):
        self.point_to(start)
        self.mouse("mousePressed", "left")
        self.point_to(end, "left")
        self.mouse("mouseReleased", "left")

    def press(self, key, held=0, code=None):
        """`code` is the key's place, where that is not the US keyboard's."""
        numbers = {"Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "Home": 36, **{f"F{n}": 111 + n for n in range(1, 13)}}
        usual = "Space" if key == " " else key if key in numbers else ("Digit" if key.isdigit() else "Key") + key.upper()
        event = dict(key=key, code=code or usual, windowsVirtualKeyCode=numbers.get(key) or ord(key.upper()), modifiers=held)
        modifiers = [dict(key=name, code=f"{name}Left", windowsVirtualKeyCode=number, location=1)
                     for bit, name, number in ((ALT, "Alt", 18), (CTRL, "Control", 17), (SHIFT, "Shift", 16)) if held & bit]
        for modifier in modifiers:
            self.send("Input.dispatchKeyEvent", type="rawKeyDown", modifiers=held, **modifier)
        self.send("Input.dispatchKeyEvent", type="keyDown", text=key if len(key) == 1 and not held & (ALT | CTRL) else "", **event)
        self.send("Input.dispatchKeyEvent", type="keyUp", **event)
        for modifier in modifiers:
            self.send("Input.dispatchKeyEvent", type="keyUp", **modifier)

    def drop(self, *paths):
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.send("Input.dispatchDragEvent", type=kind, x=300, y=300, data=data)

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.send("Page.captureScreenshot")["data"]))

    def run_command(self, words):
        """The command line in the page. A word that names a file brings it along, and new files come back here."""
        files = {Path(word).name: base64.b64encode(Path(word).read_bytes()).decode() for word in words if Path(word).is_file()}
        words = [Path(word).name if Path(word).is_file() else word for word in words]
        status, lines, made = self.driver.execute_async_script(COMMAND_LINE, words, files)
        for name, text in made.items():
            Path(name).write_bytes(base64.b64decode(text))
        return status, lines
