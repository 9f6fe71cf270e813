"""Plain building blocks. They keep users' text as text, and leave the wheel and the shortcuts to the window."""
