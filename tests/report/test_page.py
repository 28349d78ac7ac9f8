from html.parser import HTMLParser

import pytest

from encoders.report.outcome import Comparison, Outcome
from encoders.report.page import write_page
from encoders.report.record import Record

MARKUP = "<script>alert(1)</script>"
COLUMNS = "size,side,rim,method,assemblies,cube_sets,cube_and_mat_sets\n"


def outcome(comparisons=(), stopped=None, text="text"):
    record = Record(
        **dict.fromkeys(("digest", "headline", "caveat", "engine"), text),
        **dict.fromkeys(("raw", "unique", "variables", "clauses", "seconds"), 1),
        complete=stopped is None,
        stopped=stopped,
        certified=False,
        pictures=[],
        drawings=[text],
        has_more=True,
        tables=["solutions.csv"],
    )
    return Outcome(text, "happy", record, None, list(comparisons))


def page(tmp_path, outcomes=()):
    write_page(tmp_path / "index.html", outcomes, tmp_path / "published")
    return (tmp_path / "index.html").read_text()


@pytest.mark.parametrize(
    ("comparisons", "stopped", "matches"),
    [
        ([], None, None),
        ([Comparison("raw", "4,512", 4512), Comparison("complete", "true", True)], None, True),
        ([Comparison("raw", 1, True)], None, False),
        ([Comparison("positions", [1, 18], [1, 18, 243])], None, False),
        ([Comparison("raw", 3, 3)], "limit", False),
        ([Comparison("unique", 1, 1)], "first", False),
    ],
)
def test_an_expectation_is_met_only_by_an_equal_and_finished_result(comparisons, stopped, matches):
    assert outcome(comparisons, stopped).matches_expected is matches


def test_users_text_stays_text_and_nothing_is_fetched(tmp_path):
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    html = page(tmp_path, [outcome([Comparison("state", MARKUP, MARKUP)], text=MARKUP)])
    parser.feed(html)
    assert "script" not in dict(tags)
    assert not any("//" in (value or "") for _, values in tags for value in values.values())
    assert "&lt;script&gt;" in html
    assert "Only the first 1 are shown" in html


def test_a_count_is_marked_published_until_it_is_recomputed(tmp_path):
    (tmp_path / "published").mkdir()
    row = COLUMNS + "5,straight,framed,exact,9,8,{}\n"
    (tmp_path / "published/cube_sets.csv").write_text(row.format(7000))
    assert "<strong>7,000</strong>" in page(tmp_path)
    assert "Exact; published." in page(tmp_path)
    (tmp_path / "cube_sets.csv").write_text(row.format(7000))
    assert "Exact; recomputed here." in page(tmp_path)
    (tmp_path / "cube_sets.csv").write_text(row.format(7001))
    assert "recomputed here, but published as 7000" in page(tmp_path)
