"""Rows and layouts become Faces. Knows neither ReportLab nor places on a sheet."""
