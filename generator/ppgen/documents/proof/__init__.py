"""The pages of a proof."""
