"""Pages become PDF and PNG. Decides no position."""
