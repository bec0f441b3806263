"""A real SMTP server on loopback."""

import socketserver
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy

from firsthand.web.server.setup import mail_settings


class Smtp(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.lower().startswith(b"data"):
                self.wfile.write(b"354 go on\r\n")
                raw = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.inbox.append(message_from_bytes(raw, policy=policy.default))
            self.wfile.write(
                b"550 nobody@example.org is unknown\r\n" if b"nobody@" in line else b"250 ok\r\n"
            )


@contextmanager
def receiving(settings):
    with socketserver.TCPServer(("127.0.0.1", 0), Smtp) as server:
        server.inbox = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        url = f"smtp+plain://127.0.0.1:{server.server_address[1]}"
        for name, value in mail_settings(url, "study@example.org").items():
            setattr(settings, name, value)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        yield server.inbox
        server.shutdown()
