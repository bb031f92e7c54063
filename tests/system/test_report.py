"""report.html, as headless Chromium shows it."""

import shutil
import xml.etree.ElementTree as ElementTree

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, file):
        self.driver.get(file.as_uri())
        self.settle()

    def wait(self, condition):
        return WebDriverWait(self.driver, 120, 0.05).until(lambda _: condition())

    def settle(self):
        self.wait(lambda: self.run("return document.body.ariaBusy") == "false")
        log = self.driver.get_log("browser")
        assert [entry["message"] for entry in log if entry["level"] == "SEVERE"] == []

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector, within=None):
        return (within or self.driver).find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector, within=None):
        script = "return [...(arguments[1] ?? document).querySelectorAll(arguments[0])]"
        return self.run(script + ".map((node) => node.textContent)", selector, within)

    def card(self, title, last=False):
        cards = self.driver.find_elements(By.XPATH, f'//figure[header/h3="{title}"]')
        assert cards, self.texts("h3")
        return cards[-1 if last else 0]

    def traces(self, title, last=False):
        traces = self.run("return arguments[0].querySelector('.plot').data", self.card(title, last))
        return {trace.get("name"): trace for trace in traces}

    def press(self, text, within):
        self.run("arguments[0].click()", within.find_element(By.XPATH, f'.//button[.="{text}"]'))

    def choose(self, label, option):
        Select(self.driver.find_element(By.NAME, label)).select_by_visible_text(option)
        self.settle()

    def save(self, card, kind, folder):
        behaviour = {"behavior": "allow", "downloadPath": str(folder)}
        self.driver.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
        self.press(kind.upper(), card)
        return self.wait(lambda: [f for f in folder.glob(f"*.{kind}") if f.stat().st_size])[0]


@pytest.fixture(scope="module")
def page():
    options = webdriver.ChromeOptions()
    for flag in ("headless=new", "no-sandbox", "disable-gpu", "disable-dev-shm-usage"):
        options.add_argument(f"--{flag}")
    options.add_argument("--window-size=1340,1000")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")  # The page must work offline.
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    yield Page(driver)
    driver.quit()


@pytest.fixture
def network_rows(coinsim, page):
    network = coinsim.root / "examples/networks/fashion_small.onnx"
    workload = {"type": "sampled_network", "network": str(network), "data": "fashion-mnist"}
    sweep = {"device.bias_bits": [1, 3, None], "device.rounding": ["nearest", "up"]}
    workload |= {"limit": 200, "samples": 20}
    rows = coinsim.run({"workload": workload, "sweep": sweep})
    page.open(coinsim.folder / "out/report.html")
    return rows


def bitstream(sweep, **rest):
    return {"workload": {"type": "bitstream", "devices": 2, "flips": 200}, "sweep": sweep, **rest}


def column(rows, name, factor=1):
    return [factor * float(row[name]) for row in rows]


def drawn(values):
    return pytest.approx([value for value in values if value is not None])


def test_a_network_report_draws_the_figures_of_the_csv(coinsim, page, network_rows):
    up = [row for row in network_rows if row["device.rounding"] != "nearest"]
    curve = page.traces("Accuracy against bias bits")["up"]
    assert drawn(curve["y"]) == column(up, "accuracy", 100)
    tops = [y + bar for y, bar in zip(curve["y"][:3], curve["error_y"]["array"][:3], strict=True)]
    assert drawn(tops) == column(up, "accuracy_high", 100)
    card = page.card("Accuracy against bias bits")
    assert page.texts(".xtick text", card) == ["1", "3", "no limit"]
    assert page.texts(".ytitle", card) == ["Accuracy (%)"]
    assert page.texts(".legendtext", card) == ["nearest", "up", "Deterministic"]

    by_samples = page.traces("Accuracy against samples")["3"]
    assert by_samples["y"][-1] == pytest.approx(100 * float(up[1]["accuracy"]))
    assert "J)" in page.texts(".xtitle", page.card("Accuracy against energy per input"))[0]
    by_cycles = page.traces("Accuracy against cycles per input")
    assert by_cycles["int8, one pass"]["x"] == column(up[:1], "int8_cycles_per_input")

    best = max(network_rows, key=lambda row: float(row["accuracy"]))
    assert by_cycles["Pareto front"]["y"][-1] == pytest.approx(100 * float(best["accuracy"]))
    assert set(page.traces("Energy by component")) == {
        "This design",
        "int8, one pass",
        "CMOS coins",
    }
    assumed = page.traces("What the energy rests on")["assumed"]["x"][0]
    assert assumed == pytest.approx(100 * float(best["assumed_energy_share"]))

    marker = page.find(".point", card)[0]
    page.run("arguments[0].scrollIntoView({block: 'center'})", marker)
    ActionChains(page.driver).move_to_element(marker).perform()
    assert "bias bits = 1" in page.wait(lambda: page.texts(".hovertext", card))[0]

    svg = ElementTree.parse(page.save(card, "svg", coinsim.folder)).getroot()
    assert "Accuracy (%)" in svg.itertext()
    assert page.save(card, "png", coinsim.folder).read_bytes().startswith(b"\x89PNG")


def test_a_design_space_can_be_explored(coinsim, page):
    sweep = {"workload.flips": [100, 300], "workload.devices": [1, 2, 9], "seed": [1, 2]}
    coinsim.run(bitstream(sweep))
    page.open(coinsim.folder / "out/report.html")
    page.choose("Figure", "flips")
    heat_map = page.traces("Flips over flips and devices")[None]
    assert heat_map["z"] == [[100, 300], [200, 600], [900, 2700]]
    # The mean of 200 flips × (9 − 1) devices, and (300 − 100) flips × the mean of 4 devices.
    assert page.traces("Which key moves flips most")[None]["x"] == [0, 800, 1600]

    page.choose("Panels", "seed")
    page.choose("Against", "devices")
    assert page.texts(".annotation", page.card("Flips against devices")) == ["seed = 1", "seed = 2"]

    table = page.card("All designs")
    for expected in ("1", "9"):
        page.press("Devices", table)
        assert page.texts("td:nth-child(2)", table)[0] == expected

    front = page.run("""
        const designs = [[1, 5, 1], [2, 4, 1], [2, 5, 2], [3, 3, 1], [3, 6, 2], [1, 5, 1]]
          .map(([a, b, gain], index) => ({index, figures: {a, b, gain}}));
        const costs = ["a", "b"].map((name) => (design) => design.figures[name]);
        const goal = {figure: "gain", better: "high"};
        return paretoFront(designs, goal, costs).map((design) => design.index);""")
    assert sorted(front) == [0, 1, 2, 3, 5]


def test_folders_stand_side_by_side_and_their_names_stay_text(coinsim, page):
    names = ["</script><script>document.title='run'</script>", "<!--<b>=1+1</b> & %{x}"]
    for bits, name in enumerate(names, 1):
        study = bitstream(
            {"workload.probability": [0.2, 0.7]}, name=name, device={"bias_bits": bits}
        )
        coinsim.run(study, out=f"out{bits}")
    coinsim("report", "out1", "out2", "--out", "both.html")
    page.open(coinsim.folder / "both.html")
    assert page.texts("h1") == [" · ".join(names)]
    assert page.driver.title.startswith(names[0])

    page.choose("Figure", "probability")
    card = page.card("Probability against probability", last=True)
    assert page.texts(".legendtext", card)[1] == names[1]
    assert (
        names[1] in ElementTree.parse(page.save(card, "svg", coinsim.folder)).getroot().itertext()
    )


def test_a_large_study_shows_every_design(coinsim, page):
    grid = {"workload.probability": {"from": 0.1, "to": 0.9, "steps": 101}, "seed": list(range(10))}
    coinsim.run(bitstream(grid))
    page.open(coinsim.folder / "out/report.html")
    assert "1 to 50 of 1,010 rows" in page.texts("footer", page.card("All designs"))[0]
    assert any("only in results.json" in text for text in page.texts("small"))
