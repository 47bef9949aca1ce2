"""Lessons: their files, questions and progress."""
