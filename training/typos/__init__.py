"""The recipe of the typo model, which `training.train_typos` runs."""
