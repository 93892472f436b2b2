"""Proposes settings for a game's data, tries them with the real engine, and owns up to what does not match.

survey reads the files. parts, grouping and identity find the tables, and columns, matching, targets and
numbers the references. settling keeps what is of use, trial and verdicts judge it, and writing puts it into
TOML. proposal takes these steps in order.
"""
