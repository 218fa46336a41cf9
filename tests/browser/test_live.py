"""Sliders and charts, in a real browser."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import choose, serving, settle

PLOTS = "[...document.querySelectorAll('.js-plotly-plot')]"


def drawn(page):
    return page.evaluate(f"{PLOTS}.map(plot => JSON.stringify(plot.data))")


def drag_and_hold(page, name, share):
    box = page.get_by_role("slider", name=name).bounding_box()
    page.mouse.move(box["x"] + 8, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=8)
    settle(page)


@pytest.mark.parametrize(("address", "count"), [("", 4), ("collinearity", 2), ("likelihood?how=Surfaces", 3)])
def test_on_a_cold_server_the_charts_change_in_place_before_release(visit, address, count):
    with serving() as cold:
        page = visit(address, on=cold)
        before = drawn(page)
        page.evaluate(f"{PLOTS}.forEach(plot => plot.marked = true)")
        drag_and_hold(page, "Collinearity", 0.4)
        assert [old != new for old, new in zip(before, drawn(page), strict=True)] == [True] * count
        assert page.evaluate(f"{PLOTS}.every(plot => plot.marked)")
        page.mouse.up()


def test_four_charts_fit_a_laptop_screen(visit):
    page = visit()
    boxes = [chart.bounding_box() for chart in page.locator(".lr-chart").all()]
    assert len(boxes) == 4 and max(box["y"] + box["height"] for box in boxes) <= 768


def test_the_keyboard_reaches_exact_dependence_and_a_solver_can_be_picked(visit):
    page = visit()
    page.get_by_role("slider", name="Collinearity").press("End")
    expect(page.locator(".lr-lead")).to_contain_text("x4 = x1 exactly")
    page.get_by_role("slider", name="Collinearity").press("ArrowLeft")
    choose(page, "Solver", "Householder")
    expect(page.locator(".lr-lead")).to_contain_text("Householder gets")


def test_zoom_outlasts_a_step_until_it_is_reset(visit):
    page = visit()
    span = f"{PLOTS}[1]._fullLayout.xaxis.range"
    whole, box = page.evaluate(span), page.locator(".js-plotly-plot").nth(1).bounding_box()
    page.mouse.move(box["x"] + 150, box["y"] + 60)
    page.mouse.down()
    page.mouse.move(box["x"] + 300, box["y"] + 160, steps=5)
    page.mouse.up()
    settle(page)
    zoomed = page.evaluate(span)
    assert zoomed != whole
    page.get_by_role("slider", name="Collinearity").press("ArrowRight")
    settle(page)
    assert page.evaluate(span) == zoomed
    page.get_by_role("button", name="Reset view").click()
    settle(page)
    assert page.evaluate(span) != zoomed


def test_the_camera_stays_where_it_was_left(visit):
    page = visit("collinearity")
    eye = f"Object.values({PLOTS}[0]._fullLayout.scene._scene.getCamera().eye)"
    first, box = page.evaluate(eye), page.locator(".js-plotly-plot").first.bounding_box()
    page.mouse.move(box["x"] + 100, box["y"] + 100)
    page.mouse.down()
    page.mouse.move(box["x"] + 200, box["y"] + 130, steps=5)
    page.mouse.up()
    page.wait_for_timeout(500)
    turned = page.evaluate(eye)
    page.get_by_role("slider", name="Collinearity").press("ArrowRight")
    settle(page)
    assert page.evaluate(eye) == pytest.approx(turned, abs=0.02)
    assert turned != pytest.approx(first, abs=0.1)


def test_stepping_through_a_factorization(visit):
    page = visit("solvers")
    page.get_by_role("tab", name="Steps").click()
    expect(page.locator(".st-key-step-sentence")).to_contain_text("A starts as X")
    for _ in range(2):
        page.get_by_role("button", name="Next").click()
        settle(page)
    first_column = page.locator(".lr-arrays table").first.locator("td:first-child")
    assert first_column.all_inner_texts() == ["−2.00", "0", "0", "0", "0"]
    expect(page.locator(".lr-source .lr-active").last).to_contain_text("x[0], x[1:] = image, 0")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".st-key-step-sentence")).to_contain_text("Column 2 is now 0", timeout=10_000)
    page.get_by_role("slider", name="Step").press("End")
    page.get_by_role("slider", name="Step").press("End")
    expect(page.locator(".lr-arrays table").last.locator("td")).to_have_text(["3.00", "2.00", "1.00"])


def test_the_address_opens_the_same_numbers_in_a_new_browser(visit, server):
    page = visit("?rows=60")
    for _ in range(3):
        page.get_by_role("slider", name="Collinearity").press("ArrowRight")
    choose(page, "Precision", "float32")
    page.get_by_role("link", name="Features").click()
    settle(page)
    assert page.url == f"{server.url}/features?precision=float32&rows=60&collinearity=3"
    assert drawn(visit(page.url.removeprefix(server.url + "/"))) == drawn(page)


def test_the_tour_opens_each_page(visit):
    page = visit()
    page.get_by_role("button", name="Take the tour").click()
    expect(page.get_by_role("slider", name="Tilt")).to_be_visible()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("tab", name="Sampling")).to_have_attribute("aria-selected", "true")
    page.get_by_role("button", name="Leave").click()
    expect(page.locator(".lr-lead")).to_contain_text("The features overlap little")


def test_a_move_of_the_slider_stays_with_its_own_data(visit):
    page = visit()
    slider = page.get_by_role("slider", name="Collinearity")
    slider.press("End")
    settle(page)
    page.get_by_role("radio", name="Example").click()
    settle(page)
    choose(page, "Solver", "LU")
    expect(slider).to_have_value("0")
    expect(page.get_by_text("Collinearity is induced")).to_have_count(0)
    page.get_by_role("radio", name="Synthetic").click()
    expect(slider).to_have_value("27")


def test_on_a_phone_the_slider_stays_in_sight_and_nothing_overflows(visit):
    page = visit(width=390)
    expect(page.get_by_role("slider", name="Collinearity")).to_be_in_viewport()
    page.get_by_role("slider", name="Collinearity").press("End")
    expect(page.locator(".lr-lead")).to_contain_text("exactly")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_charts_drawn_ahead_are_those_that_the_address_gives(visit, server):
    page = visit("?source=example&example=diabetes&solver=lu")
    slider = page.get_by_role("slider", name="Collinearity")
    for keys in (
        ["ArrowRight"],
        ["ArrowRight"],
        ["ArrowRight", "ArrowLeft"],
        ["ArrowLeft"],
        ["ArrowRight"] * 4,
    ):
        for key in keys:
            slider.press(key)
        settle(page)
        assert drawn(page) == drawn(visit(page.url.removeprefix(server.url + "/")))
