"""HTML and Markdown as a reader sees them."""

from html.parser import HTMLParser

from markdown_it import MarkdownIt

# GitHub makes no link or mention of the text inside these.
_NEVER_LINKED = ("code", "a")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text, self.prose = [], [], "", ""
        self._in_code = 0
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes
        self._in_code += tag in _NEVER_LINKED

    def handle_endtag(self, tag):
        self._in_code -= tag in _NEVER_LINKED

    def handle_data(self, data):
        self.text += data
        self.prose += " " if self._in_code else data

    def values(self, name):
        return [value for attribute, value in self.attributes if attribute == name]


def as_github_shows(markdown):
    return Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown))
