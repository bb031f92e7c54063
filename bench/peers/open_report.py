"""Prints the seconds that Chromium takes to load a report and draw all its charts.

Usage: open_report.py FILE_URL
"""

import shutil
import sys
import time

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

options = webdriver.ChromeOptions()
for flag in ("headless=new", "no-sandbox", "disable-gpu", "host-resolver-rules=MAP * ~NOTFOUND"):
    options.add_argument(f"--{flag}")
with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as browser:
    start = time.perf_counter()
    browser.get(sys.argv[1])
    while browser.execute_script("return document.body.ariaBusy") == "true":
        time.sleep(0.05)
    seconds = time.perf_counter() - start
    if not browser.execute_script("return document.querySelector('.js-plotly-plot') !== null"):
        sys.exit("The report has no chart.")
print(seconds)
