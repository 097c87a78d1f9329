"""The licences of all that the site holds, as one text."""

import re

from tools.site.packages import FONT, ROOT, Files, Package

_LICENCE_FILE = re.compile(r"(^|/)(licen[cs]e|copying|notice)[^/]*$|dist-info/licenses/", re.IGNORECASE)
_HOMES = {"npm": "npm package", "wheel": "Python package"}


def licences(contents: list[tuple[Package, Files]]) -> bytes:
    parts = [f"scorer\n\n{(ROOT / 'LICENSE').read_text(encoding='utf-8')}"]
    parts.append(f"{FONT.stem}\n\n{FONT.with_name('OFL.txt').read_text(encoding='utf-8')}")
    for package, files in contents:
        texts = [f"Licence: {package.licence}."] if package.licence else []
        texts += [
            f"--- {name}\n\n{content.decode(errors='replace')}"
            for name, content in sorted(files.items())
            if _LICENCE_FILE.search(name)
        ]
        if not texts:
            raise LookupError(f"{package.name} has no licence file. Name its licence in packages.toml.")
        title = f"{package.name} {package.version}, from the {_HOMES[package.registry]} of that name"
        parts.append("\n\n".join([title, *texts]))
    return f"\n\n{'=' * 100}\n\n".join(parts).encode("utf-8-sig")  # The mark tells any host's readers the encoding.
