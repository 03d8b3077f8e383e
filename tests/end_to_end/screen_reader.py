"""Prints, as JSON, what a screen reader finds showing. Run by the system's Python, which has pyatspi."""

import json

import pyatspi

MOST_CELLS = 30


def showing(parent):
    count = parent.childCount
    for place in range(min(count, MOST_CELLS) if parent.getRoleName() in ("table", "list", "tree") else count):
        part = parent[place]
        if (
            part is not None
            and part.get_component_iface()
            and (state := part.getState()).contains(pyatspi.STATE_SHOWING)
        ):
            box = part.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
            yield {
                "role": part.getRoleName(),
                "name": part.name,
                "description": part.description,
                "enabled": state.contains(pyatspi.STATE_ENABLED),
                "selected": state.contains(pyatspi.STATE_SELECTED) or state.contains(pyatspi.STATE_FOCUSED),
                "centre": [box.x + box.width // 2, box.y + box.height // 2],
            }
            yield from showing(part)


if __name__ == "__main__":
    print(json.dumps([part for app in pyatspi.Registry.getDesktop(0) if app for part in showing(app)]))
