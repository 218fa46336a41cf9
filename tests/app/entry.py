"""Runs the app for AppTest, which would skip app.py itself because a pages/ folder lies beside it."""

import streamlit as st

import app
from linreg.ui.work import current

app.main()
st.session_state["work"] = current()
