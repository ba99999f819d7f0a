"""Trains a whole Stanza pipeline with Stanza's own trainers, laid out as a download: tiny_stanza.py FOLDER

The models learn a few sentences by heart. Training files go into the working directory.
"""

import hashlib
import json
import random
import sys
from pathlib import Path

import torch
from stanza.models import lemmatizer, mwt_expander, ner_tagger, parser, tagger, tokenizer
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
from stanza.utils.datasets import prepare_tokenizer_data

# A word is form/tag/head/relation, then its entity label if it has one.
SENTENCES = [
    "Anna/PROPN/3/nmod:poss/S-PER 's/PART/1/case boat/NOUN/4/nsubj left/VERB/0/root Oslo/PROPN/4/obj/S-LOC",
    "Oslo/PROPN/3/nsubj/S-LOC is/AUX/3/cop cold/ADJ/0/root",
    "Ada/PROPN/3/nsubj/B-PER Berg/PROPN/1/flat/E-PER visited/VERB/0/root Oslo/PROPN/3/obj/S-LOC on/ADP/6/case "
    "Monday/PROPN/3/obl/S-DATE",
    "The/DET/2/det boat/NOUN/4/nsubj:pass was/AUX/4/aux:pass sold/VERB/0/root by/ADP/6/case "
    "Anna/PROPN/4/obl:agent/S-PER",
    "The/DET/2/det band/NOUN/3/nsubj played/VERB/0/root in/ADP/5/case Bergen/PROPN/3/obl/S-LOC",
    "Kestrel/PROPN/2/nsubj/S-ORG played/VERB/0/root a/DET/5/det new/ADJ/5/amod song/NOUN/2/obj",
]
LEMMAS = {"The": "the", "is": "be", "left": "leave", "played": "play", "sold": "sell", "visited": "visit", "was": "be"}
WITH_VECTORS = ("pos", "depparse", "ner")


def words_of(sentence):
    words = [[*word.split("/"), "O"][:5] for word in sentence.split()]
    root = next(number for number, word in enumerate(words, 1) if word[2] == "0")
    return [*words, [".", "PUNCT", str(root), "punct", "O"]]


def conllu(words):
    forms = [word[0] for word in words]
    lines = ["# text = " + " ".join(forms).replace(" 's", "'s").replace(" .", ".")]
    for number, (form, tag, head, relation, _) in enumerate(words, 1):
        following = forms[number : number + 1]
        if following == ["'s"]:
            lines.append("\t".join([f"{number}-{number + 1}", f"{form}'s", *"_" * 8]))
        misc = "SpaceAfter=No" if following == ["."] else "_"
        lines.append("\t".join([str(number), form, LEMMAS.get(form, form), tag, tag, "_", head, relation, "_", misc]))
    return "\n".join(lines) + "\n\n"


def write_training_files(folder):
    sentences = random.Random(1).sample([words_of(sentence) for sentence in SENTENCES] * 4, 4 * len(SENTENCES))
    blocks = [conllu(words) for words in sentences]
    Path("train.conllu").write_text("".join(blocks))
    texts = [block.splitlines()[0].removeprefix("# text = ") for block in blocks]
    Path("train.txt").write_text("\n\n".join(" ".join(texts[at : at + 3]) for at in range(0, len(texts), 3)) + "\n")
    prepare_tokenizer_data.main(["train.txt", "train.conllu", "-o", "./train.labels", "-m", "./mwt.json"])
    # Names are labelled by token, and a possessive is part of its token.
    tokens = [
        [
            {"text": form + "'s" * (after[0] == "'s"), "ner": label}
            for (form, *_, label), after in zip(words, [*words[1:], "."], strict=True)
            if form != "'s"
        ]
        for words in sentences
    ]
    Path("ner.json").write_text(json.dumps(tokens))
    vocabulary = PretrainedWordVocab(sorted({word[0].lower() for words in sentences for word in words}), lower=True)
    vectors = torch.randn(len(vocabulary), 16, generator=torch.Generator().manual_seed(1))
    Pretrain(vocab=vocabulary, emb=vectors).save(str(folder / "en/pretrain/tiny.pt"))


def train(folder):
    trees = "--train_file train.conllu --eval_file train.conllu --output_file out.conllu"
    small = "--hidden_dim 32 --num_layers 1 --no_char --dropout 0 --word_dropout 0 --optim adam --lr 0.01"
    biaffine = f"{trees} {small} --deep_biaff_hidden_dim 32 --transformed_dim 16 --no_second_optim --augment_nopunct 0"
    recipes = {
        "tokenize": (
            tokenizer,
            "--txt_file train.txt --label_file train.labels --dev_txt_file train.txt --dev_label_file train.labels "
            "--lang en --dev_conll_gold train.conllu --mwt_json_file mwt.json --hidden_dim 24 --emb_dim 16 --dropout 0 "
            "--unit_dropout 0.1 --feat_unit_dropout 0 --lr0 0.02 --batch_size 8 --steps 150 --eval_steps 150",
        ),
        "mwt": (mwt_expander, f"{trees} --gold_file train.conllu --dict_only"),
        "pos": (tagger, f"{biaffine} --max_steps 60 --eval_interval 60"),
        "lemma": (lemmatizer, f"{trees} --dict_only"),
        "depparse": (parser, f"{biaffine} --max_steps 100 --eval_interval 100 --no_checkpoint"),
        "ner": (ner_tagger, f"--train_file ner.json --eval_file ner.json {small} --max_steps 60 --eval_interval 60"),
    }
    for kind, (trainer, options) in recipes.items():
        paths = ["--save_dir", str(folder / "en" / kind), "--save_name", "tiny.pt"]
        paths += ["--wordvec_pretrain_file", str(folder / "en/pretrain/tiny.pt")] * (kind in WITH_VECTORS)
        trainer.main([*options.split(), *paths, "--shorthand", "en_tiny", "--cpu"])
    return list(recipes)


def write_resources(folder, processors):
    english = {"lang_name": "English", "packages": {"default": dict.fromkeys(processors, "tiny")}}
    for kind in (*processors, "pretrain"):
        english[kind] = {"tiny": {"md5": hashlib.md5((folder / "en" / kind / "tiny.pt").read_bytes()).hexdigest()}}
        if kind in WITH_VECTORS:
            english[kind]["tiny"]["dependencies"] = [{"model": "pretrain", "package": "tiny"}]
    (folder / "resources.json").write_text(json.dumps({"en": english, "english": {"alias": "en"}}))


if __name__ == "__main__":
    torch.set_num_threads(1)
    target = Path(sys.argv[1]).resolve()
    write_training_files(target)
    write_resources(target, train(target))
