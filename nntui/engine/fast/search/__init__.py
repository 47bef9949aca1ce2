"""The answers of measuring every pair, without measuring every pair (docs/search.md).

Pairs that are provably too far apart are ruled out first. What is left, the shortlist, is measured
by direct differences and decided by the same rules as a small search. Start with `shortlists`.
"""
