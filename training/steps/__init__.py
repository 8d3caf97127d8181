"""Runs a step of project.yml unless it is up to date.

Weasel compares only the files that someone remembered to list. Here a step is watched as it runs, so it
depends on every module that it imported and every file that it read, and on nothing else.
"""
