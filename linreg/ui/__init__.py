"""The Streamlit side: state, sidebar and live components."""
