"""One folder for each feature. `bot/app.py` lists them."""
