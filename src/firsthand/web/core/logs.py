"""Log lines that hold nothing a participant wrote, and no code or token."""

import logging
import traceback


class RedactingFormatter(logging.Formatter):
    """Paths carry codes and exceptions quote their input, so only routes, types and frames are kept."""

    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {_summary(record)}"]
        error = record.exc_info[1] if record.exc_info else None
        seen: set[int] = set()
        while error is not None and id(error) not in seen and not record.name.startswith("django.security"):
            seen.add(id(error))
            lines.append(f"{type(error).__module__}.{type(error).__qualname__}, raised at:")
            lines.append("".join(traceback.format_tb(error.__traceback__)).rstrip())
            error = error.__cause__ or error.__context__
        return "\n".join(lines)


def _summary(record: logging.LogRecord) -> str:
    if record.name == "django.security.DisallowedHost":
        return "A request used another host name. If that name is yours, pass it as --public-url."
    if request := getattr(record, "request", None):
        match = getattr(request, "resolver_match", None)
        return f"{getattr(record, 'status_code', '')} at /{match.route if match else '…'}"
    if record.name.startswith("firsthand."):
        return record.getMessage()
    # Another library's arguments, and asyncio's lines after the first, may quote anything.
    return str(record.msg).partition("\n")[0]
