"""The recipe of the context network. Only this package imports PyTorch."""
