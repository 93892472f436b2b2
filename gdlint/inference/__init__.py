"""Proposes settings for a game's data, tries them with the real engine, and owns up to what does not match.

survey -> parts -> grouping -> identity -> columns -> matching -> trial -> verdicts -> writing
"""
