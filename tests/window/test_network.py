"""The window opens no socket but the local ones of its display and its buses."""

import re

from postbag import row
from support.mail import message, write_mbox
from support.window import WindowCase

HTML = """<link rel="stylesheet" href="http://mail.invalid/a.css">
    <p>Spring <a href="http://mail.invalid/">offers</a><img src="http://mail.invalid/pixel.gif">"""


class Network(WindowCase):
    def test_html_mail_is_added_and_read_without_the_network(self):
        mbox = write_mbox(self.folder / "offer.mbox", [message("Offer", "Spring offers", html=HTML)])
        trace = self.folder / ".trace"
        tracer = ["strace", "-D", "-f", "--seccomp-bpf", "-e", "trace=socket", "-o", trace]
        # LeakSanitizer cannot run under a tracer.
        window = self.launch(mbox, under=tracer, ASAN_OPTIONS="detect_leaks=0")
        row(window, "Offer")
        window.wait(lambda: "Spring offers" in window.texts(), "the body")
        window.quit()
        self.assertEqual(set(re.findall(r"socket\((\w+)", trace.read_text())), {"AF_UNIX"})
