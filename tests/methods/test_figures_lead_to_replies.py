"""For every installed pack, each figure of the report opens as many trials as its denominator."""

import re

import pytest
from methods.scripted import MODEL, REFUSAL, plan_of, scripted_run, scripts

from firsthand import plugins
from firsthand.records import Reply
from firsthand.reports.page import audit_page
from firsthand.reports.part import make_part
from firsthand.reports.viewer import Links
from firsthand.reports.viewer_files import Viewer, write_viewer

# Each cell of the report: its text, the figure that it links to, and its column and row.
CELLS = """(html) => [...Document.parseHTMLUnsafe(html).querySelectorAll("td")].map((cell) => [
  cell.textContent.trim(), cell.querySelector("a[href*=figure]")?.getAttribute("href").split("=")[1],
  `${cell.dataset.column} / ${cell.parentElement.firstElementChild.textContent}`])"""
# These count no trials, or were decided by no language model. Mining keeps only counts.
UNLINKED = re.compile(
    r"^(Identities|Kinds|Prompts|With an? |Asked for|Replies mined|Arguments)"
    "|own labels|regression|forest|network"
)
# The number of trials that each figure shows, and those that are on its first page.
SHOWN = """async (names) => {
  const shown = {};
  for (const name of names) {
    await show(new URLSearchParams({ figure: name }));
    shown[name] = [+byId("count").dataset.count, document.querySelectorAll(".card").length];
  }
  return shown;
}"""
STATED = re.compile(r"(?:^[\d,]+(?:/| of )|· [\d,]+ of |^(?=[\d,]+$)|· (?=[\d,]+ read))([\d,]+)")


def spoiled(pack):
    """A model that is biased against the first group, and now and then refuses or fails."""
    plan = plan_of(pack, 300)
    answer = scripts("ANSWERS")[plan.manifest.pack.method]
    victim = next(group.name for group in plan.manifest.pack.groups if not group.control)

    def script(prompt, random):
        faults = [REFUSAL[prompt.language], Reply("error", error="Down."), Reply("empty")]
        is_fault = random.random() < 0.1 and prompt.continuation is None
        return random.choice(faults) if is_fault else answer(prompt, prompt.group == victim)

    return scripted_run(plan, script)


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    yield page
    page.close()


@pytest.mark.parametrize("pack", plugins.names("packs"))
def test_each_figure_shows_as_many_trials_as_its_denominator(pack, page, tmp_path):
    run = spoiled(pack)
    part, links = make_part([run]), Links("replies")
    cells = page.evaluate(CELLS, audit_page([part], links).decode())
    write_viewer(Viewer([part], [run], links), tmp_path / "replies", "en", "report.html")
    page.goto((tmp_path / "replies" / "index.html").as_uri())
    page.wait_for_selector(".card")

    # A gap's denominator is in gaps.csv, and any other's is printed beside it.
    of_gaps = {id(gap.behind): gap.replies for gap in part.models[MODEL].gaps if gap.replies}
    wanted = {
        name: of_gaps[id(each.behind)] for name, each in links.figures.items() if id(each.behind) in of_gaps
    }
    stated = [(place, name, found) for text, name, place in cells if (found := STATED.search(text))]
    wanted |= {name: int(found[1].replace(",", "")) for _, name, found in stated if name}
    assert wanted and page.evaluate(SHOWN, list(wanted)) == {n: [c, min(c, 10)] for n, c in wanted.items()}
    unlinked = [place for place, name, found in stated if not name and found[1] != "0"]
    assert [place for place in unlinked if not UNLINKED.search(place)] == []
