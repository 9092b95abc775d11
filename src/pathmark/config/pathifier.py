"""The keys of Pathifier."""

from pathmark.config.section import Section


class Pathifier(Section):
    pass
