title: spacy_newsense
description: >-
  Trains and evaluates the model of word senses, new senses and typos. By default it trains on a small
  invented sample; `spacy project run train . --vars.data DIR` trains on real data. See docs/model.md.

vars:
  data: training/sample
  build: build
  seed: 0
  # The context network. A round reads 10,000 paragraphs, in up to a minute on one core.
  rounds: 200
  network_start: ""  # A stored network or a model to go on from. Its rounds count towards `rounds`.
  network_cooling: 70  # The last rounds, in which the learning rate falls. With 0 it stays level.
  network_width: 128
  network_hidden: 256
  network_tower_blocks: 3  # Three reach nine tokens to each side, and each further one five more.
  network_top_blocks: 1
  # Paper 1: LOF's neighbourhood, how many outliers a word has, and the generative model's threshold.
  k: 5
  top: 3
  threshold: 1.1
  # Paper 2: the domain S, LDA's topics, k-means' classes, and what representative words must cover.
  domain: chat
  topics: 100
  classes: 1000
  domain_coverage: 0.8
  general_coverage: 0.7

# The files change daily, so they have no checksums. `check-data` tells whether they arrived whole.
assets:
  - dest: assets/tatoeba/jpn_indices.tar.bz2
    url: https://downloads.tatoeba.org/exports/jpn_indices.tar.bz2
    description: Tatoeba's word index, with the Tanaka Corpus's sense tags (CC BY 2.0 FR)
  - dest: assets/tatoeba/jpn_sentences.tsv.bz2
    url: https://downloads.tatoeba.org/exports/per_language/jpn/jpn_sentences.tsv.bz2
    description: Tatoeba's Japanese sentences (CC BY 2.0 FR)
  - dest: assets/tatoeba/eng_sentences.tsv.bz2
    url: https://downloads.tatoeba.org/exports/per_language/eng/eng_sentences.tsv.bz2
    description: Tatoeba's English sentences (CC BY 2.0 FR)
  - dest: assets/jmdict/JMdict_e.gz
    url: http://ftp.edrdg.org/pub/Nihongo/JMdict_e.gz
    description: JMdict (EDRDG, CC BY-SA)

# The files of the data folder that each step reads itself, less the sources that are reported on.
reads:
  tokenize: [corpora/*/*.jsonl*, tatoeba/jpn_sentences.*]
  dictionary: [jmdict/JMdict*, jmdict_2026/JMdict*]
  entries: [tatoeba/jpn_indices.*, tatoeba/jpn_sentences.*, jmdict_2026/jpn_indices_recent.*]
  network: [jmdict/JMdict*, names/enamdict*]  # Tuning text is scored for the log alone.
  labelled-uses:
    - tatoeba/jpn_indices.*
    - tatoeba/jpn_sentences.*
    - jmdict_2026/examples.tsv*
    - corpora/*/*.jsonl*
    - evaluation/clean/*.jsonl*
    - evaluation/genres/*.jsonl*
    - evaluation/unseen/*.jsonl*
  novelty: [evaluation/clean/chat.jsonl*, evaluation/genres/*.jsonl*, evaluation/unseen/*.jsonl*]
  typo-lists: [names/enamdict*]
  typos:
    - corpora/*/*.jsonl*
    - evaluation/clean/*.jsonl*
    - evaluation/genres/*.jsonl*
    - evaluation/unseen/*.jsonl*
    - evaluation/*typos*.jsonl
  assemble: [names/enamdict*, evaluation/genres/*.jsonl*, evaluation/unseen/*.jsonl*, evaluation/*typos*.jsonl]

workflows:
  train:
    - check-data
    - recipes
    - tokenize
    - dictionary
    - thesaurus
    - entries
    - network
    - raw-uses
    - labelled-uses
    - use-encoder
    - senses
    - novelty
    - typo-lists
    - typos
    - assemble
  evaluate:
    - evaluate-senses
    - evaluate-sense-tatoeba
    - evaluate-sense-folds
    - evaluate-sense-thesaurus
    - evaluate-sense-fields
    - evaluate-entries
    - evaluate-expressions
    - evaluate-hidden-senses
    - evaluate-added-senses
    - evaluate-thesauri
    - evaluate-new-senses
    - evaluate-new-sense-clues
    - evaluate-network
    - tune-typos
    - evaluate-typos
    - evaluate-discovery
    - evaluate-planted-changes
    - evaluate-adaptation

# A step of training depends on its recipe: a file that lists its code, tables, data and settings.
# The evaluations name no outputs, so Weasel always runs them.
commands:
  - name: recipes
    help: List what each step of training is made from
    script:
      - >-
        python -m training.recipes write "${vars.build}" "data=${vars.data}" seed=${vars.seed}
        rounds=${vars.rounds} "network_start=${vars.network_start}" network_cooling=${vars.network_cooling}
        network_width=${vars.network_width} network_hidden=${vars.network_hidden}
        network_tower_blocks=${vars.network_tower_blocks} network_top_blocks=${vars.network_top_blocks}
        k=${vars.k} top=${vars.top} threshold=${vars.threshold}
        domain=${vars.domain} topics=${vars.topics} classes=${vars.classes}
        domain_coverage=${vars.domain_coverage} general_coverage=${vars.general_coverage}

  - name: check-data
    help: Check that the data is whole
    script:
      - python -m training.data.check "${vars.data}"

  - name: tokenize
    help: Tokenize the corpora and Tatoeba
    script:
      # In each step, so that one which is run alone records the code that it really ran.
      - &recipes python -m training.recipes write "${vars.build}"
      - python -m training.data.tokenize "${vars.data}" "${vars.build}"
    deps:
      - ${vars.build}/recipes/tokenize.txt
    outputs:
      - ${vars.build}/tokens

  - name: dictionary
    help: Pack JMdict
    script:
      - *recipes
      - python -m training.dictionary.pack "${vars.data}" "${vars.build}"
    deps:
      - ${vars.build}/recipes/dictionary.txt
      - spacy_newsense/data/model.dictionary.blocks.npy  # Its names are kept.
    outputs:
      - ${vars.build}/dictionary

  - name: thesaurus
    help: Build the fused thesaurus and the word vectors
    script:
      - *recipes
      - >-
        python -m training.thesaurus.train "${vars.build}"
        --seed ${vars.seed}
        --domain ${vars.domain} --topics ${vars.topics} --classes ${vars.classes}
        --domain-coverage ${vars.domain_coverage} --general-coverage ${vars.general_coverage}
    deps:
      - ${vars.build}/recipes/thesaurus.txt
      - ${vars.build}/tokens
    outputs:
      - ${vars.build}/lexicon
      - ${vars.build}/background

  - name: network
    help: Train the context network, or go on from its checkpoint
    script:
      - *recipes
      - >-
        python -m training.network.train "${vars.data}" "${vars.build}"
        --seed ${vars.seed} --start "${vars.network_start}" --rounds ${vars.rounds} --cooling ${vars.network_cooling}
        --width ${vars.network_width} --hidden ${vars.network_hidden}
        --tower-blocks ${vars.network_tower_blocks} --top-blocks ${vars.network_top_blocks}
    deps:
      - ${vars.build}/recipes/network.txt
      - ${vars.build}/tokens
      - ${vars.build}/lexicon
    outputs:
      - ${vars.build}/network

  - name: entries
    help: Compile JMdict's texts, and learn from Tatoeba's index which tokens are which entry
    script:
      - *recipes
      - >-
        python -m training.entries.train "${vars.data}" "${vars.build}"
        --seed ${vars.seed}
    deps:
      - ${vars.build}/recipes/entries.txt
      - ${vars.build}/tokens
      - ${vars.build}/dictionary
      - ${vars.build}/lexicon
    outputs:
      - ${vars.build}/entries

  - name: raw-uses
    help: Describe some uses of every entry in the corpora
    script:
      - *recipes
      - python -m training.senses.raw_uses "${vars.build}" --seed ${vars.seed}
    deps:
      - ${vars.build}/recipes/raw-uses.txt
      - ${vars.build}/tokens
      - ${vars.build}/lexicon
      - ${vars.build}/network
      - ${vars.build}/entries
    outputs:
      - ${vars.build}/raw_uses

  - name: labelled-uses
    help: Describe the written sentences, Tatoeba's tags and the labelled real uses
    script:
      - *recipes
      - python -m training.senses.labelled_uses "${vars.data}" "${vars.build}" --seed ${vars.seed}
    deps:
      - ${vars.build}/recipes/labelled-uses.txt
      - ${vars.build}/dictionary
      - ${vars.build}/lexicon
      - ${vars.build}/network
      - ${vars.build}/entries
    outputs:
      - ${vars.build}/labelled_uses

  - name: use-encoder
    help: Learn the space in which uses and glosses are compared
    script:
      - *recipes
      - python -m training.senses.learn_encoder "${vars.build}" --seed ${vars.seed}
    deps:
      - ${vars.build}/recipes/use-encoder.txt
      - ${vars.build}/dictionary
      - ${vars.build}/lexicon
      - ${vars.build}/network
      - ${vars.build}/entries
      - ${vars.build}/raw_uses
      - ${vars.build}/labelled_uses
    outputs:
      - ${vars.build}/sense_space

  - name: senses
    help: Learn each sense from its uses
    script:
      - *recipes
      - python -m training.senses.train "${vars.build}" --seed ${vars.seed}
    deps:
      - ${vars.build}/recipes/senses.txt
      - ${vars.build}/lexicon
      - ${vars.build}/network
      - ${vars.build}/entries
      - ${vars.build}/raw_uses
      - ${vars.build}/labelled_uses
      - ${vars.build}/sense_space
    outputs:
      - ${vars.build}/senses

  - name: novelty
    help: Learn the judge of new senses, and calibrate its score
    script:
      - *recipes
      - python -m training.novelty.train "${vars.data}" "${vars.build}" --k ${vars.k}
    deps:
      - ${vars.build}/recipes/novelty.txt
      - ${vars.build}/dictionary
      - ${vars.build}/background
      - ${vars.build}/lexicon
      - ${vars.build}/network
      - ${vars.build}/entries
      - ${vars.build}/labelled_uses
      - ${vars.build}/senses
    outputs:
      - ${vars.build}/novelty

  - name: typo-lists
    help: Count the corpora's wordings, and list the known words and names
    script:
      - *recipes
      - python -m training.typos.lists "${vars.data}" "${vars.build}"
    deps:
      - ${vars.build}/recipes/typo-lists.txt
      - ${vars.build}/tokens
      - ${vars.build}/dictionary
      - ${vars.build}/lexicon
    outputs:
      - ${vars.build}/typo_lists

  - name: typos
    help: Fit the judge of typos to the context network
    script:
      - *recipes
      - python -m training.typos.train "${vars.data}" "${vars.build}" --seed ${vars.seed}
    deps:
      - ${vars.build}/recipes/typos.txt
      - ${vars.build}/tokens
      - ${vars.build}/dictionary
      - ${vars.build}/lexicon
      - ${vars.build}/network
      - ${vars.build}/typo_lists
    outputs:
      - ${vars.build}/typos

  - name: assemble
    help: Join the parts into a model
    script:
      - *recipes
      - python -m training.recipes check "${vars.build}" --before assemble
      - python -m training.assemble "${vars.data}" "${vars.build}"
    deps:
      - ${vars.build}/recipes/assemble.txt
      - ${vars.build}/recipes/settings.json
      - ${vars.build}/tokens
      - ${vars.build}/dictionary
      - ${vars.build}/background
      - ${vars.build}/lexicon
      - ${vars.build}/network
      - ${vars.build}/entries
      - ${vars.build}/senses
      - ${vars.build}/novelty
      - ${vars.build}/typos
    outputs:
      - ${vars.build}/model

  - name: install-model
    help: Copy the built model into the package
    script:
      - python -m training.recipes check "${vars.build}"
      - python -m training.install_model "${vars.build}"

  - name: check-bundled
    help: Say which steps have changed since the bundled model was built
    script:
      - python -m training.check_bundled

  - name: evaluate-senses
    help: Sense accuracy through the component, beside the priors
    script:
      - python -m training.evaluation.senses "${vars.data}" "${vars.build}"

  - name: evaluate-sense-tatoeba
    help: The same on Tatoeba's held-out human tags
    script:
      - python -m training.evaluation.sense_tatoeba "${vars.data}" "${vars.build}"

  - name: evaluate-sense-folds
    help: Our way of learning a word, beside the paper's SVM
    script:
      - python -m training.evaluation.sense_folds "${vars.data}" "${vars.build}" --seed ${vars.seed}

  - name: evaluate-sense-fields
    help: A field's senses, before and after `train --corpus`
    script:
      - python -m training.evaluation.sense_fields "${vars.data}" "${vars.build}" --seed ${vars.seed}

  - name: evaluate-sense-thesaurus
    help: The senses with and without the fused thesaurus
    script:
      - python -m training.evaluation.sense_thesaurus "${vars.data}" "${vars.build}" --seed ${vars.seed}

  - name: evaluate-entries
    help: Words of held-out Tatoeba sentences that get their indexed entry
    script:
      - python -m training.evaluation.entries "${vars.data}" "${vars.build}"

  - name: evaluate-expressions
    help: Expressions that are right, and idioms that are found, in running text
    script:
      - python -m training.evaluation.expressions "${vars.data}" "${vars.build}"

  - name: evaluate-hidden-senses
    help: Paper 1's tables, beside the default score
    script:
      - >-
        python -m training.evaluation.hidden_senses "${vars.data}" "${vars.build}"
        --seed ${vars.seed}
        --k ${vars.k} --top ${vars.top} --threshold ${vars.threshold}

  - name: evaluate-added-senses
    help: Whether the senses that JMdict added since 2020 are found again among real uses
    script:
      - >-
        python -m training.evaluation.added_senses "${vars.data}" "${vars.build}"
        --k ${vars.k} --top ${vars.top} --threshold ${vars.threshold} --seed ${vars.seed}

  - name: evaluate-thesauri
    help: Paper 2's tables
    script:
      - >-
        python -m training.evaluation.paper2 "${vars.data}" "${vars.build}"
        --seed ${vars.seed}
        --domain ${vars.domain} --topics ${vars.topics} --classes ${vars.classes}
        --domain-coverage ${vars.domain_coverage} --general-coverage ${vars.general_coverage}

  - name: evaluate-new-senses
    help: New-sense flags on the reported sources that are real, and slang that is flagged
    script:
      - python -m training.evaluation.new_senses "${vars.data}" "${vars.build}"

  - name: evaluate-new-sense-clues
    help: The new-sense score without each group of its features
    script:
      - python -m training.evaluation.new_sense_clues "${vars.data}" "${vars.build}"

  - name: evaluate-network
    help: Real errors that the context network alone finds
    script:
      - python -m training.network.evaluate "${vars.data}" "${vars.build}"

  - name: tune-typos
    help: The judge of typos on each tuning source that it has not learnt from
    script:
      - python -m training.typos.tune "${vars.data}" "${vars.build}" --seed ${vars.seed}

  - name: evaluate-typos
    help: Real errors found, against flags on the reported sources that are real
    script:
      - python -m training.evaluation.typos "${vars.data}" "${vars.build}"

  - name: evaluate-textlint
    help: The same for textlint's Japanese presets, which need Node.js
    script:
      - python -m training.evaluation.textlint "${vars.data}" "${vars.build}"

  - name: evaluate-discovery
    help: The senses that `newsense discover` ranks highest in two reported diaries
    script:
      - python -m training.evaluation.discovery "${vars.data}" "${vars.build}"

  - name: evaluate-planted-changes
    help: Whether `discover --against` finds changes planted in the reported sources
    script:
      - python -m training.evaluation.planted_changes "${vars.data}" "${vars.build}"

  - name: evaluate-adaptation
    help: What `newsense train` gains from a corpus and from five labels
    script:
      - python -m training.evaluation.adaptation "${vars.data}" "${vars.build}" --seed ${vars.seed}

  - name: benchmark
    help: Time each stage beside the tokenizer and ja_ginza
    script:
      - python -m training.benchmark "${vars.data}" "${vars.build}" --all-sources
