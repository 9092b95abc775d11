"""The keys of marker selection."""

from pathmark.config.section import Section


class Markers(Section):
    pass
