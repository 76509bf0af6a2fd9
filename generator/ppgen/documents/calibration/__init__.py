"""The sheet that measures a printer's duplex drift, and the correction that its readings give."""
