"""Runs the app for AppTest, which would skip app.py itself because a pages/ folder lies beside it."""

import app

app.main()
