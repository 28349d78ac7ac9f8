"""Messages on stderr, and failures turned into one line and an exit status."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from encoders.core.errors import CensusError
from encoders.core.storage import cache_folder

EXIT_STOPPED = 3
EXIT_INTERRUPTED = 130


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = f"{record.levelname.lower()}: " if record.levelno >= logging.WARNING else ""
        print(prefix + record.getMessage(), file=sys.stderr)


@contextmanager
def reporting() -> Iterator[None]:
    log, handler = logging.getLogger("encoders"), _Messages()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
        sys.stdout.flush()
    except CensusError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        sys.exit(EXIT_INTERRUPTED)
    except OSError as error:
        # Python would try to flush stdout again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            # Our own files raise StorageError; these two are written by Python and by numba.
            place = error.filename or f"standard output, or the cache in {cache_folder()}"
            print(f"error: {place}: {error.strerror}", file=sys.stderr)
        sys.exit(CensusError.exit_status)
    finally:
        log.removeHandler(handler)
