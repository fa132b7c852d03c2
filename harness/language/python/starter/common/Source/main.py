"""Answers each document on standard input with one line on standard output."""

import sys

from document import BadInput, read_documents
from wire import answer


def main() -> int:
    # From here on `print` writes to standard error, where it cannot spoil an answer.
    answers, sys.stdout = sys.stdout, sys.stderr
    try:
        for request in read_documents(sys.stdin.fileno()):
            answers.write(f"<results>{''.join(answer(request))}</results>\n")
            answers.flush()
    except BadInput as error:
        print(f"bad input: {error}")
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
