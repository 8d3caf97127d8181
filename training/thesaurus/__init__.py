"""The recipe of the word vectors and the fused thesaurus."""
