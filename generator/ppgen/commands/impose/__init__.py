"""`ppgen impose`: anyone's PDFs and images, through the imposition that games get."""
