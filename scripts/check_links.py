"""Checks the links between the pages of the manual. Run it from the top of the checkout.

Every relative link must lead to a file that is installed with the manual, and to a heading if it
names one. Every page under docs/ must be reachable from the README.
"""

import re
import sys
from pathlib import Path

# What cmake/install.cmake puts in the folder of the manual.
INSTALLED = ["README.md", "CONTRIBUTING.md", "LICENSE", "docs"]


def prose_of(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)


def anchors_of(page: Path) -> set[str]:
    """GitHub lowers a heading, drops its punctuation and turns its spaces into hyphens."""
    headings = re.findall(r"^#+ (.*)$", prose_of(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def find_faults(readme: Path) -> list[str]:
    faults = []
    pages = [readme]
    for page in pages:
        without_code = re.sub(r"`[^`\n]*`", "", prose_of(page))
        for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", without_code):
            name, _, anchor = link.partition("#")
            target = (page.parent / name).resolve() if name else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                faults.append(f"{page}: the link to {link} leads nowhere")
            elif not any(target.is_relative_to(readme.parent / each) for each in INSTALLED):
                faults.append(f"{page}: the link to {link} leads out of the installed manual")
            elif target.suffix == ".md" and target not in pages:
                pages.append(target)
    unreached = sorted(set((readme.parent / "docs").rglob("*.md")) - set(pages))
    return faults + [f"{page}: no link leads to this page" for page in unreached]


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(Path("README.md").resolve())) or 0)
