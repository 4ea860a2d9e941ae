"""A page's words, as a reader sees them."""

import html
import re


def _words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def text_of(response):
    assert response.status_code == 200
    return _words(response.text.rpartition("</head>")[2])


def rows_of(response):
    """The cells of every table's body."""
    assert response.status_code == 200
    bodies = "".join(re.findall(r"<tbody>(.*?)</tbody>", response.text, re.S))
    return [
        [_words(cell) for cell in re.findall(r"<t[dh]\b[^>]*>(.*?)</t[dh]>", row, re.S)]
        for row in bodies.split("</tr>")[:-1]
    ]
