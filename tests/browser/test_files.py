"""Files in and files out, in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from app import PAGES
from benchmarks.harness import choose, new_page, settle, upload
from tests.app.awkward import HOSTILE, tables

ROOT = Path(__file__).parents[2]


def open_page(page, name):
    page.get_by_role("link", name=name.title()).click()
    settle(page)


def coefficient(page, term):
    return (
        page.get_by_role("row")
        .filter(has=page.get_by_role("rowheader", name=term, exact=True))
        .get_by_role("cell")
        .first
    )


def test_an_uploaded_file_is_fitted_at_once_and_survives_a_page_switch(visit):
    page = visit()
    upload(page, ROOT / "linreg/data/examples/longley.csv")
    choose(page, "Target", "employed")
    # NIST certifies 1829.15146461355 for the year.
    expect(page.locator(".lr-chart").first).to_contain_text("1,829")
    open_page(page, "features")
    expect(coefficient(page, "year")).to_have_text("1,829.2")
    assert page.url.endswith("/features?source=upload")


@pytest.mark.parametrize(
    ("name", "term", "estimate"),
    [
        ("korean_cp949.csv", "구분[도시]", "141.99"),
        ("decimal_comma_cp1252.csv", "Stadt[Zürich]", "575.15"),
        ("excel_title_and_total.xlsx", "ads", "1.7277"),
    ],
)
def test_files_as_people_save_them(visit, name, term, estimate):
    page = visit("features")
    upload(page, ROOT / "tests/files" / name)
    expect(coefficient(page, term)).to_have_text(estimate)


def test_hostile_names_stay_text_and_no_page_contacts_another_host(visit):
    page = visit(color_scheme="dark")
    upload(
        page, {"name": "![a](http:x.test).csv", "mimeType": "text/csv", "buffer": tables()["hostile names"]}
    )
    expect(page.locator(".lr-chart").first).to_contain_text("=1+1")
    for name in PAGES:
        open_page(page, name)
        for tab in page.get_by_role("tab").all():
            tab.click()
            settle(page)
            assert page.locator("img[src*='x.test'], a[href*='x.test'], [onerror]").count() == 0
    open_page(page, "features")
    page.get_by_role("tab", name="Verdicts").click()
    expect(page.locator(".lr-marked").first).to_contain_text(HOSTILE[0])


def test_a_point_can_be_clicked_and_left_out(visit):
    page = visit("residuals?source=example")
    point = page.locator(".js-plotly-plot").first.locator(".point").nth(9).bounding_box()
    page.mouse.move(point["x"] + 3, point["y"] + 3)
    page.wait_for_timeout(200)
    page.mouse.click(point["x"] + 3, point["y"] + 3)
    expect(page.get_by_role("textbox", name="Picked rows")).to_have_value("10")
    page.get_by_role("button", name="Leave them out").click()
    expect(page.get_by_text("1 row left out by hand: 10.")).to_be_visible()


def test_the_report_opens_offline_with_its_charts(visit, browser, tmp_path):
    page = visit("?source=example&example=penguins&collinearity=2")
    with page.expect_download() as download:
        page.get_by_role("button", name="Report").click()
    download.value.save_as(tmp_path / "report.html")
    report = new_page(browser, offline=True)
    report.goto((tmp_path / "report.html").as_uri())
    expect(report.locator(".js-plotly-plot")).to_have_count(6)
    expect(report.locator("body")).to_contain_text("Collinearity is induced")
    assert report.locator(".point").count() > 1000
    report.context.close()
