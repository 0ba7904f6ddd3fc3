"""QR codes for links."""

from functools import lru_cache


def qr_code(link: str) -> str:
    """An SVG image that scales to any size, black on white with its quiet border, as a `data:` address."""
    import segno

    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)


def qr_codes(links: list[str]) -> list[str]:
    return [qr_code(link) for link in links]


remembered_qr_code = lru_cache(maxsize=256)(qr_code)
"""For a lesson's link, which live screens draw again and again."""
