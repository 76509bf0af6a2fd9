"""Anyone's PDFs and images, as pages and cards."""
