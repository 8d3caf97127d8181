title: spacy_newsense
description: >-
  Trains and evaluates the model of word senses, new senses and typos. By default it trains on a small
  invented sample; `spacy project run train . --vars.data DIR` trains on real data. See docs/model.md.

vars:
  data: training/sample
  build: build
  seed: 0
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

workflows:
  train: [check-data, tokenize, thesaurus, senses, novelty, typos, calibrate]
  evaluate:
    - evaluate-senses
    - evaluate-hidden-senses
    - evaluate-thesauri
    - evaluate-new-senses
    - evaluate-typos
    - evaluate-discovery
    - evaluate-adaptation

# A step runs again when its data, its vars or the code in its deps change. After changing other code, pass
# --force. Folders of code cannot be deps, because their hashes would include __pycache__.
# ${vars.data} comes last, since Weasel joins it to a following item that starts with a variable.
commands:
  - name: check-data
    help: Check that the data is whole
    script:
      - python -m training.data.check "${vars.data}" --record "${vars.build}/checked.txt"
    deps: ["${vars.data}"]
    outputs: ["${vars.build}/checked.txt"]

  - name: tokenize
    help: Tokenize the corpora and Tatoeba
    script:
      - python -m training.data.tokenize "${vars.data}" "${vars.build}"
    deps: [training/data/tokenize.py, spacy_newsense/text/tokenizer.py, "${vars.data}"]
    outputs: ["${vars.build}/tokens"]

  - name: thesaurus
    help: Build the fused thesaurus and the word vectors
    script:
      - >-
        python -m training.thesaurus.train "${vars.data}" "${vars.build}" --seed ${vars.seed}
        --domain ${vars.domain} --topics ${vars.topics} --classes ${vars.classes}
        --domain-coverage ${vars.domain_coverage} --general-coverage ${vars.general_coverage}
    deps:
      - ${vars.build}/tokens
      - training/thesaurus/train.py
      - spacy_newsense/thesaurus/fusion.py
      - training/thesaurus/vectors.py
    outputs: ["${vars.build}/lexicon", "${vars.build}/background"]

  - name: senses
    help: Train the sense classifier
    script:
      - python -m training.senses.train "${vars.data}" "${vars.build}" --seed ${vars.seed}
    deps:
      - ${vars.build}/tokens
      - ${vars.build}/lexicon
      - training/senses/train.py
      - training/senses/labels/cues
      - training/senses/labels/model_tags.tsv
      - training/senses/labels/renumbered.tsv
      - training/senses/labels/teacher.py
      - training/senses/fitting.py
      - ${vars.data}
    outputs: ["${vars.build}/senses"]

  - name: novelty
    help: Learn the known uses, for supervised LOF and the generative model
    script:
      - python -m training.novelty.train "${vars.data}" "${vars.build}" --seed ${vars.seed}
    deps:
      - ${vars.build}/tokens
      - ${vars.build}/lexicon
      - training/novelty/train.py
      - spacy_newsense/novelty/learning.py
      - training/novelty/encoder.py
      - training/novelty/weights.py
      - ${vars.data}
    outputs: ["${vars.build}/novelty"]

  - name: typos
    help: Train the typo model
    script:
      - python -m training.typos.train "${vars.data}" "${vars.build}" --seed ${vars.seed}
    deps:
      - ${vars.build}/tokens
      - ${vars.build}/lexicon
      - training/typos/train.py
      - training/typos/counting.py
      - training/typos/inventory.py
      - training/typos/judge.py
      - training/typos/swaps.py
      - spacy_newsense/typos/sightings.py
      - ${vars.data}
    outputs: ["${vars.build}/typos"]

  - name: calibrate
    help: Calibrate the new-sense score, and write the model
    script:
      - python -m training.calibrate "${vars.data}" "${vars.build}"
    deps:
      - ${vars.build}/lexicon
      - ${vars.build}/background
      - ${vars.build}/senses
      - ${vars.build}/novelty
      - ${vars.build}/typos
      - training/calibrate.py
      - training/data/credits.py
    outputs: ["${vars.build}/model"]

  - name: install-model
    help: Copy the built model into the package
    script:
      - python -m training.install_model "${vars.build}"
    deps: ["${vars.build}/model"]
    no_skip: true

  - name: evaluate-senses
    help: Sense accuracy, beside the paper's SVM
    script:
      - python -m training.evaluation.senses "${vars.data}" "${vars.build}"
    deps: ["${vars.build}/model", training/evaluation/senses.py, training/evaluation/cases, "${vars.data}"]
    outputs: ["${vars.build}/evaluation/senses.json"]

  - name: evaluate-hidden-senses
    help: Paper 1's tables, beside the default score
    script:
      - >-
        python -m training.evaluation.hidden_senses "${vars.data}" "${vars.build}" --seed ${vars.seed}
        --k ${vars.k} --top ${vars.top} --threshold ${vars.threshold}
    deps: ["${vars.build}/model", training/evaluation/hidden_senses.py, "${vars.data}"]
    outputs: ["${vars.build}/evaluation/hidden_senses.json"]

  - name: evaluate-thesauri
    help: Paper 2's tables
    script:
      - >-
        python -m training.evaluation.paper2 "${vars.data}" "${vars.build}" --seed ${vars.seed}
        --domain ${vars.domain} --topics ${vars.topics} --classes ${vars.classes}
        --domain-coverage ${vars.domain_coverage} --general-coverage ${vars.general_coverage}
    deps: ["${vars.build}/lexicon", training/evaluation/paper2.py, "${vars.data}"]
    outputs: ["${vars.build}/evaluation/paper2.json"]

  - name: evaluate-new-senses
    help: The new-sense score on slang and on clean text
    script:
      - python -m training.evaluation.new_senses "${vars.data}" "${vars.build}"
    deps: ["${vars.build}/model", training/evaluation/new_senses.py, training/evaluation/cases, "${vars.data}"]
    outputs: ["${vars.build}/evaluation/new_senses.json"]

  - name: evaluate-typos
    help: Typos found, against flags on clean text
    script:
      - python -m training.evaluation.typos "${vars.data}" "${vars.build}"
    deps: ["${vars.build}/model", training/evaluation/typos.py, training/evaluation/cases, "${vars.data}"]
    outputs: ["${vars.build}/evaluation/typos.json"]

  - name: evaluate-discovery
    help: Jargon found in the software manuals and the statutes
    script:
      - python -m training.evaluation.discovery "${vars.data}" "${vars.build}"
    deps: ["${vars.build}/model", training/evaluation/discovery.py, training/evaluation/cases, "${vars.data}"]
    outputs: ["${vars.build}/evaluation/discovery.json"]

  - name: evaluate-adaptation
    help: What `newsense train` gains from a corpus and from five labels
    script:
      - python -m training.evaluation.adaptation "${vars.data}" "${vars.build}"
    deps: ["${vars.build}/model", training/evaluation/adaptation.py, "${vars.data}"]
    outputs: ["${vars.build}/evaluation/adaptation.json"]

  - name: benchmark
    help: Time each stage beside the tokenizer and ja_ginza
    script:
      - python -m training.benchmark "${vars.data}" "${vars.build}"
    no_skip: true
