"""The manual inside the product: the Markdown files of docs/, shown as pages with no internet."""
