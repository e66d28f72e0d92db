"""Make test cases for another baccarat engine."""
