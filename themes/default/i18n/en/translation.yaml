page.stale: "The original has changed since this page was translated, so parts of it may be out of date."
page.stale_link: "Read the original: {language}"
