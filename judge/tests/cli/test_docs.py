"""The docs' commands work, and their links lead somewhere.

A page's ```sh blocks run in order, in one shell, in a copy of the checkout. Each command must exit
with 0 unless it ends in `# exits N`. A `make` line is only checked to name a real target.
A Chinese page has the same commands as its English one, so they run only once.
"""

import re
import shutil
import subprocess

import pytest
from harness import JUDGE, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ENGLISH_OF = {ROOT / "docs/README.zh.md": ROOT / "README.md", ROOT / "docs/tutorial.zh.md": ROOT / "docs/tutorial.md"}


def blocks(page):
    return re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.M | re.S)


def commands(block):
    """Its lines, but a continued line or a here-document stays whole."""
    lines = iter(block.replace("\\\n", " ").splitlines())
    for line in lines:
        if here := re.search(r"<<-?\s*'?(\w+)'?", line):
            body = [*iter(lambda: next(lines), here[1]), here[1]]
            yield "\n".join([line, *body])
        elif line.strip() and not line.startswith("#"):
            yield line


@pytest.fixture(scope="module")
def targets():
    listing = subprocess.run(["make", "-s", "help"], cwd=ROOT, capture_output=True, text=True, check=True)
    return {line.split()[0] for line in listing.stdout.splitlines()}


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page) and page not in ENGLISH_OF], ids=lambda page: page.name)
def test_commands(judge, page, targets):
    copy = judge.folder / "checkout"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", "build", "build-*", "src", "tests"))
    (copy / "build").mkdir()
    shutil.copy(JUDGE, copy / "build/judge")
    script = []
    for number, command in enumerate(command for block in blocks(page) for command in commands(block)):
        if make := re.match(r"(sudo )?make\b([^#]*)", command):
            assert {word for word in make[2].split() if "=" not in word} <= targets
            continue
        wanted = re.search(r"# exits (\d+)$", command.splitlines()[0])
        script += [command, f'[ $? = {wanted[1] if wanted else 0} ] || {{ echo "command {number} failed"; exit 1; }}']
    env = {**judge.env, "PATH": f"{copy}/build:{judge.env['PATH']}"}
    if any("judge cache" in line for line in script):  # It may clear the one that other tests are using.
        env["JUDGE_CACHE"] = str(judge.folder / "cache")
    done = subprocess.run(
        ["bash", "-xc", "\n".join(script)], cwd=copy, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=900
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists() and (not anchor or anchor in anchors(path)), f"{target}#{anchor}"


@pytest.mark.parametrize("page", ENGLISH_OF, ids=lambda page: page.name)
def test_a_chinese_page_gives_the_same_commands(page):
    def to_run(page):
        return [re.sub(r" +# (?!exits).*", "", command) for block in blocks(page) for command in commands(block)]

    assert to_run(page) == to_run(ENGLISH_OF[page])


def test_both_readmes_list_every_page():
    english, chinese = ROOT / "README.md", ROOT / "docs/README.zh.md"
    for page in set(PAGES) - {english, chinese}:
        assert f"(docs/{page.name})" in english.read_text() and f"({page.name})" in chinese.read_text()
