"""A FastAPI backend for the useChat page in ../web."""
