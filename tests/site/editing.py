"""Working a cell's editor in the browser, as a reader would."""


class Editor:
    def __init__(self, page, name="tracking"):
        self.page = page
        self.cell = page.locator(f'.cell:has(> [data-name="{name}"])')
        self.bar = self.cell.locator(f':scope > [data-name="{name}"]')
        self.bar.locator("button").first.wait_for(state="attached")
        self.bar.evaluate("bar => bar.matches('.cell-name') && bar.firstChild.click()")
        self.text = self.cell.locator(".cm-content")
        self.text.wait_for(state="attached")
        self.output = self.cell.locator(".editor-output")
        self.status = self.cell.locator(".editor-status")

    def code(self):
        return self.cell.locator(".editor-on-paper").text_content()

    def write(self, code):
        self.text.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def press(self, words):
        self.bar.get_by_role("button", name=words, exact=True).click()

    def run(self, code=None):
        if code is not None:
            self.write(code)
        self.press("Run")
        self.cell.and_(self.page.locator(":not([data-state=busy])")).wait_for(timeout=600_000)
        return self.cell.get_attribute("data-state")


def open_page(page, address, chapter="01-tracking"):
    """Open a chapter without its live figures, which would only compete for the processor."""
    page.route("**/page.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.add_init_script(
        "Object.defineProperty(window, 'firstPython', {set: p => p.stop(), configurable: true})"
    )
    page.goto(f"{address}/chapters/{chapter}.html")
    return page


def write_answer(page, name, text):
    place = page.locator(f'.written[data-name="{name}"]')
    place.locator("button, textarea").first.click()
    place.locator("textarea").fill(text)
    return place
