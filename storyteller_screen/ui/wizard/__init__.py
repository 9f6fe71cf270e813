"""One wizard for every procedure: fields make its setup, `board` its picture, the prompt its question."""
