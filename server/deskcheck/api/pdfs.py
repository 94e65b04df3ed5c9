"""What is measured in a PDF."""

from pathlib import Path

from deskcheck.artifacts.pdf import PdfError, measure
from deskcheck.model import PdfFacts, ja, say
from deskcheck.model.errors import DeskcheckError


def measure_pdf(path: Path) -> PdfFacts:
    try:
        return measure(path.read_bytes())
    except PdfError as error:
        raise DeskcheckError(
            say(f"{path} cannot be measured: {error}", f"{path} を測定できません: {ja(error)}")
        ) from None
