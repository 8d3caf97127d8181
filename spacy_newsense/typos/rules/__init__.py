"""What every proofreader catches: errors that a rule tells without any model. See docs/rules.md."""
