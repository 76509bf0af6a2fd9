"""The pages that ppgen writes itself: the guide, the proof and the calibration sheet."""
