"""The docked panels. Each feature module has `install(desk)`, and is listed in `ui/features.py`."""
