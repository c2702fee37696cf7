"""The prices that a command names."""

from pathlib import Path

from sessiondb import InvalidArgument
from sessiondb._formats.files.record_files import file_error, malformed, read_object
from sessiondb._pricing import Pricer, PriceSource


def read_prices(name: str) -> PriceSource:
    """`genai-prices`, or the path of a JSON table. Bad ones are refused before any is used."""
    try:
        source: PriceSource = "genai-prices" if name == "genai-prices" else read_object(Path(name))
        Pricer(source)
    except OSError as error:
        raise file_error("Cannot read the prices", Path(name), error) from None
    except InvalidArgument as error:
        raise malformed(f"Cannot use the prices in {name}: {error}") from None
    return source
