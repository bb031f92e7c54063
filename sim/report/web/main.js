// Lays out the page.
