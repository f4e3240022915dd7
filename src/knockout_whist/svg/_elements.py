"""Builders for basic SVG elements. All text passes through these, which escape it."""

from html import escape


def build_document(width: int, height: int, view_box: str, label: str, body: str) -> str:
    """Return an `<svg>` of `width` by `height` pixels around `body`, with the ARIA `label`."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" width="{width}" '
        f'height="{height}" role="img" aria-label="{escape(label)}">{body}</svg>'
    )


def draw_text(
    text: str, x: float, y: float, font_size: int, attributes: str = "", fill: str = "#fff"
) -> str:
    """Return a `<text>` element anchored at (`x`, `y`). It is bold if `font_size` exceeds 13."""
    weight = 'font-weight="bold"' if font_size > 13 else ""
    style = f'font-size="{font_size}" fill="{fill}" {weight} {attributes}'.strip()
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(text)}</text>'


def draw_title(text: str) -> str:
    """Return a `<title>` element, which is the tooltip of its parent."""
    return f"<title>{escape(text)}</title>"


def draw_box(x: float, y: float, width: int, height: int, attributes: str) -> str:
    """Return a rounded `<rect>` of `width` by `height`, centred on (`x`, `y`)."""
    return (
        f'<rect x="{x - width / 2:.0f}" y="{y - height / 2:.0f}" width="{width}" '
        f'height="{height}" rx="6" {attributes}/>'
    )
