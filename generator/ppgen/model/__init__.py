"""The immutable forms that pass between the stages. Lengths are millimeters, and y runs down."""
