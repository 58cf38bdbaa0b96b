"""Prints what an SVG map shows, a line for each node and edge, sorted. Usage: read_map.py FILE"""

import sys
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
TOOLTIP = "{http://www.w3.org/1999/xlink}title"
DRAWING = {"svg", "g", "a", "title", "text", "path", "polygon", "polyline", "ellipse"}


def line_for(group):
    kind, *classes = group.get("class").split()
    name = group.findtext(SVG + "title")
    text = " / ".join(text.text for text in group.iter(SVG + "text"))
    if name.startswith("key"):
        return f"legend {text}" if text else None
    if kind == "edge":
        is_dashed = any(path.get("stroke-dasharray") for path in group.iter(SVG + "path"))
        tooltip = next(group.iter(SVG + "a")).get(TOOLTIP)
        return f"{'computed' if is_dashed else 'link'} {tooltip} [{text}]"
    return f"{kind} {group.get('id')} ({' '.join(classes)}) [{text}]"


root = ElementTree.parse(sys.argv[1]).getroot()
assert {element.tag.removeprefix(SVG) for element in root.iter()} <= DRAWING
groups = [g for g in root.iter(SVG + "g") if g.get("class") in ("edge", "cluster")]
groups += [g for g in root.iter(SVG + "g") if g.get("class", "").startswith("node")]
print(*sorted(filter(None, map(line_for, groups))), sep="\n")
