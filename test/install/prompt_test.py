"""usage: prompt_test.py TH   Types at th's prompt through a terminal."""

import os
import pty
import re
import select
import sys
import tempfile
import unittest
from pathlib import Path

TH = sys.argv.pop(1)
UP, LEFT, TAB, CTRL_C, CTRL_R = "\x1b[A", "\x1b[D", "\t", "\x03", "\x12"
PATIENCE_SECONDS = 60


class Session:
    def __init__(self, home: str) -> None:
        self.pid, self.terminal = pty.fork()
        if self.pid == 0:
            os.chdir(home)
            settings = {"HOME": home, "TERM": "xterm", "NO_COLOR": "1", "LC_ALL": "C.UTF-8", "PATH": os.environ["PATH"]}
            os.execve(TH, [TH], settings)
        self.unread = b""
        self.expect("th> ")

    def expect(self, pattern: str) -> None:
        while not (match := re.search(pattern.encode(), self.unread, re.DOTALL)):
            if not select.select([self.terminal], [], [], PATIENCE_SECONDS)[0]:
                raise AssertionError(f"no {pattern!r} in {self.unread!r}")
            self.unread += os.read(self.terminal, 4096)
        self.unread = self.unread[match.end():]

    def press(self, keys: str, pattern: str) -> None:
        os.write(self.terminal, keys.encode())
        self.expect(pattern)

    def enter(self, keys: str, pattern: str = "") -> None:
        """Types a line, then waits for the pattern in what it prints, and for the next prompt."""
        self.press(keys + "\r", f"\n{pattern}.*?th> ")

    def hang_up(self) -> None:
        os.close(self.terminal)
        os.waitpid(self.pid, 0)


class PromptTest(unittest.TestCase):
    def setUp(self) -> None:
        self.home = self.enterContext(tempfile.TemporaryDirectory())
        self.th = Session(self.home)

    def tearDown(self) -> None:
        self.th.hang_up()

    def test_editing(self) -> None:
        self.th.enter("13 + 1" + LEFT * 5 + "2", "124\r")
        self.th.enter("#'é'", "2\r")

    def test_history_outlives_the_session(self) -> None:
        self.th.enter("6 * 7", "42\r")
        self.th.enter(UP + " + 1", "43\r")
        self.th.hang_up()
        self.th = Session(self.home)
        self.th.enter(UP + UP, "42\r")
        self.th.press(CTRL_R + "+ 1", r"7 \+ 1")
        self.th.enter("", "43\r")

    def test_completion(self) -> None:
        self.th.enter("x = tor" + TAB + ".FloatTe" + TAB + "(2, 3)")
        self.th.enter("x:nEl" + TAB + "()", "6\r")
        self.th.press("x:isS" + TAB, "isSameSizeAs +isSetTo +isSize.*th> x:isS")
        self.th.enter("ize(x:size())", "true\r")
        Path(self.home, "folder").mkdir()
        Path(self.home, "folder/weights.t7").touch()
        self.th.enter("'fo" + TAB + "w" + TAB + "'", "folder/weights.t7\r")

    def test_help(self) -> None:
        self.th.enter("?", "An expression prints")
        self.th.enter("? torch.save", r".*@param path.*function torch\.save\(path.*serialization\.md")
        self.th.enter("? torch.cat", r"tensor\.md: .*cat\(")
        self.th.enter("? nothing_at_all", "There is no help")

    def test_ctrl_c_drops_a_line_or_stops_a_loop(self) -> None:
        for _ in range(2):
            self.th.press("error('typed", "typed")
            self.th.press(CTRL_C, "th> ")
            self.th.press("jit.off() print(40 + 2) while true do end\r", "42\r")
            self.th.press(CTRL_C, "interrupted!.*th> ")
        self.th.enter("1 + 1", "2\r")


unittest.main()
