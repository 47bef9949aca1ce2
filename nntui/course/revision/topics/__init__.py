"""The words of the questions: a file for each topic, and the definitions that they share."""
