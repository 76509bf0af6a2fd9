"""Anyone's PDFs and images, read as pages to impose."""
