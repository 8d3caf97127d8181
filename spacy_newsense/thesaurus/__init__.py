"""The fused thesaurus."""
