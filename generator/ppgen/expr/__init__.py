"""The expression language: `{{ values }}`, conditions and loops, each within a budget."""
