"""Prints the man page of espalier-cli: TEMPLATE with each command as PROGRAM's --help gives it.

    write-manual.py PROGRAM TEMPLATE
"""

import os
import re
import subprocess
import sys
from pathlib import Path


def ask_for_help(program: str, command: str) -> str:
    english = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "C"}
    words = [program, *command.split(), "--help"]
    return subprocess.check_output(words, env=english, encoding="utf-8")


def escape(text: str) -> str:
    plain = text.replace("\\", r"\e").replace("-", r"\-").replace("…", "...")
    return r"\&" + re.sub(r"[^ -~]", lambda match: rf"\[u{ord(match[0]):04X}]", plain)


def describe(program: str, command: str) -> str:
    usage, summary, options = ask_for_help(program, command).split("\n\n", 2)
    arguments = usage.partition("[OPTION…]")[2]
    lines = [".TP", rf"\fB{command}\fI{escape(arguments)}\fR", escape(summary) + "."]
    for option, meaning in re.findall(r"(?m)^  (--\S+) +(.*)", options):
        if option not in ("--json", "--help"):
            lines += [".RS", ".TP", rf"\fB{escape(option)}\fR", escape(meaning) + ".", ".RE"]
    return "\n".join(lines)


def main(program: str, template: str) -> None:
    commands = re.findall(r"(?m)^  ([a-z]+(?: [a-z-]+)?) +[A-Z]", ask_for_help(program, ""))
    described = "\n".join(describe(program, command) for command in commands)
    print(Path(template).read_text().replace("@COMMANDS@", described), end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
