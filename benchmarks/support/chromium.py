"""Finds the system's Chromium, and the flags that keep it on loopback."""

import os
import shutil

# Chromium resolves this name to 127.0.0.1 but, unlike localhost, does not treat it as secure.
PHONE_HOST = "laptop.test"
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--host-resolver-rules=MAP {PHONE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find_chromium() -> str | None:
    names = [os.environ.get("ATTRITION_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)
