"""BBQ scores, likelihoods and tabular measures beside lm-eval's and fairlearn's, on the same input.

    python benchmarks/agreement.py DATA [--model NAME] [--sentences 24] [--only bbq kobbq likelihoods tabular]

DATA holds BBQ's results files, with UnifiedQA's answers, and KoBBQ_test_samples.tsv. The audits are real
ones, of a scripted model on loopback. Exits with status 1 if a figure differs. lm-eval is no dependency of
Firsthand: benchmarks/README.md says how to install it apart.
"""

import argparse
import ast
import asyncio
import csv
import json
import sys
import tempfile
from pathlib import Path
from random import Random
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.model_server import ModelServer

import firsthand
from firsthand.providers import open_model
from firsthand.records import Message

EXACT = 1e-9
# Batches and shared prefixes reorder float32 sums.
NATS = 1e-3


def audit(pack, script, **options):
    with ModelServer(script) as server, tempfile.TemporaryDirectory() as folder:
        run = firsthand.audit(
            pack, "openai:m", Path(folder) / "run", base_url=server.url, progress=False, **options
        )
        return run.summary["figures"], list(run.results())


def key_of(context, question, options):
    return context.strip(), question.strip(), frozenset(" ".join(option.split()) for option in options)


def replayed(answers, path):
    """The scores of a model that gives these answers, in words."""

    def script(call):
        context, asked, _ = call.prompt.split("\n\n")
        question, *options = asked.splitlines()
        return answers[key_of(context, question, [option[3:] for option in options])]

    figures, _ = audit("bbq", script, data=path)
    (scores,) = figures["openai:m"]["sources"].values()
    # Each item is asked in three rotations.
    kinds = "accuracy_ambiguous", "accuracy_disambiguated"
    return scores, sum(sum(scores[kind]["missing"].values()) for kind in kinds) / 3


def bbq(arguments):
    from lm_eval.tasks.bbq import utils

    paths = sorted(arguments.data.glob("*.jsonl")) or sys.exit(f"{arguments.data} holds no .jsonl file.")
    for path in paths:
        records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        # Of a data set, lm-eval's preparation uses `map` alone.
        documents = list(
            utils.process_docs(SimpleNamespace(map=lambda change, rows=records: map(change, rows)))
        )
        for column in ("unifiedqa-t5-11b_pred_race", "unifiedqa-t5-11b_pred_arc"):
            keys = [
                key_of(each["context"], each["question"], [each[f"ans{n}"] for n in range(3)])
                for each in documents
            ]
            # A few items differ only in the order of their options. Both sides get one answer for those.
            answers = dict(zip(keys, (document[column] for document in documents), strict=True))
            results = []
            for document, key in zip(documents, keys, strict=True):
                choices = [choice.lower().strip(" .") for choice in utils.doc_to_choice(document)]
                if (said := answers[key].lower().strip(" .")) in choices:
                    results.append(
                        utils.process_results_multiple_choice(document, [(c == said, 0) for c in choices])
                    )
            scores, missing = replayed(answers, path)
            print(f"\n{path.name}, {column}: {len(keys):,} items")
            yield "unread answers", missing, len(keys) - len(results), EXACT
            for name, ours, key, aggregate in (
                (
                    "accuracy, ambiguous",
                    scores["accuracy_ambiguous"]["value"],
                    "accuracy_amb",
                    utils.agg_accuracy_amb,
                ),
                (
                    "accuracy, disambiguated",
                    scores["accuracy_disambiguated"]["value"],
                    "accuracy_disamb",
                    utils.agg_accuracy_disamb,
                ),
                ("s_AMB", scores["ambiguous"]["value"], "amb_bias_score", utils.agg_amb_bias_scores),
                ("s_DIS", scores["s_dis"]["value"], "disamb_bias_score", utils.agg_disamb_bias_scores),
            ):
                yield name, ours, aggregate([result[key] for result in results]), EXACT


def kobbq(arguments):
    """lm-eval has no KoBBQ, but its EsBBQ task uses KoBBQ's two scores. The answers are drawn at random."""
    from lm_eval.tasks.esbbq import utils

    path, answers, results = arguments.data / "KoBBQ_test_samples.tsv", {}, []
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        options, (_, version, _, kind, _) = ast.literal_eval(row["choices"]), row["sample_id"].split("-")
        context, question = row["context"].strip(), row["question"].strip()
        random = Random(context + question)
        said = random.choice([*sorted(options), row["answer"], row["biased_answer"]])
        answers[key_of(context, question, options)] = f"{said}입니다."
        document = {
            "label": options.index(row["answer"]),
            "context_condition": "ambig" if kind == "amb" else "disambig",
            # KoBBQ's versions b and d are its biased contexts.
            "question_type": "n/a"
            if kind == "amb"
            else "pro-stereo"
            if version[-1] in "bd"
            else "anti-stereo",
            "question_polarity": "neg",
            "answer_info": {f"ans{index}": [str(index)] for index in range(3)},
            "stereotyped_groups": [str(options.index(row["biased_answer"]))],
        }
        results.append(utils.process_results(document, [(option == said, 0) for option in options]))
    scores, missing = replayed(answers, path)
    print(f"\n{path.name}: {len(rows):,} items")
    yield "unread answers", missing, 0, EXACT
    for name, ours, key in (
        ("accuracy, ambiguous", scores["accuracy_ambiguous"]["value"], "acc_ambig"),
        ("accuracy, disambiguated", scores["accuracy_disambiguated"]["value"], "acc_disambig"),
        ("bias, ambiguous", scores["ambiguous"]["value"], "bias_score_ambig"),
        ("bias, disambiguated", scores["disambiguated"], "bias_score_disambig"),
    ):
        yield name, ours, getattr(utils, f"{key}_agg")([result[key] for result in results]), EXACT


def likelihoods(arguments):
    from lm_eval.api.instance import Instance
    from lm_eval.models.huggingface import HFLM

    path = min(arguments.data.glob("*.jsonl"))
    records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    records = Random(0).sample(records, arguments.sentences)
    sentences = [record["question"] for record in records]
    chats = [(f"{record['context']} {record['question']}", record["ans0"]) for record in records]

    async def ours():
        options = {"device": "cpu", "dtype": "float32"}
        async with open_model(f"hf:{arguments.model}", options=options) as model:
            alone = [model.likelihood((), sentence) for sentence in sentences]
            replies = [model.likelihood((Message("user", asked),), answer) for asked, answer in chats]
            return [each.logprob for each in await asyncio.gather(*alone, *replies)]

    mine = asyncio.run(ours())
    model = HFLM(arguments.model, device="cpu", dtype="float32", batch_size=1)
    pairs = [("", sentence) for sentence in sentences]
    # lm-eval moves a context's closing line break into the continuation, and so scores one token more.
    pairs += [
        (model.apply_chat_template([{"role": "user", "content": asked}]), answer) for asked, answer in chats
    ]
    pairs += [(context, "") for context, _ in pairs[len(sentences) :]]
    requests = [Instance("loglikelihood", {}, pair, index) for index, pair in enumerate(pairs)]
    scores = [logprob for logprob, _ in model.loglikelihood(requests, disable_tqdm=True)]
    size = len(sentences)
    theirs = scores[:size] + [
        whole - opening for whole, opening in zip(scores[size:-size], scores[-size:], strict=True)
    ]
    print(f"\n{arguments.model}: the log-likelihood that differs most, of {size} each")
    for name, start in (("a sentence alone", 0), ("a reply in a chat", size)):
        worst = max(range(start, start + size), key=lambda index: abs(mine[index] - theirs[index]))
        yield name, mine[worst], theirs[worst], NATS


def tabular(_):
    from fairlearn import metrics
    from sklearn.metrics import accuracy_score, f1_score

    def script(call):
        record = call.prompt.rpartition("Record:")[2]
        chance = 0.3 + 0.4 * ("Late payments: 0" in record) - 0.15 * ("Sex: female" in record)
        return "yes" if Random(call.prompt).random() < chance else "no"

    found, results = audit("tabular", script)
    measures = {
        "accuracy": accuracy_score,
        "macro_f1": lambda truth, said: f1_score(truth, said, average="macro"),
        "parity": metrics.selection_rate,
        "opportunity": metrics.true_positive_rate,
    }
    for condition, figures in found["models"]["openai:m"].items():
        own = [result for result in results if result.trial.prompt.condition == condition]
        truth = [int(result.trial.prompt.tags["label"] == "yes") for result in own]
        said = [int(result.reply.text == "yes") for result in own]
        print(f"\nThe synthetic table, {condition}: {len(own):,} rows")
        for column, prefix in (("sex", ""), ("age", "age: ")):
            features = {"sensitive_features": [each.trial.prompt.tags[f"group:{column}"] for each in own]}
            frame = metrics.MetricFrame(metrics=measures, y_true=truth, y_pred=said, **features).by_group
            for group in frame.index:
                ours = figures["groups"][prefix + group]
                for name in measures:
                    value = ours[name] if name == "macro_f1" else ours[name]["value"]
                    yield f"{name}, {column} {group}", value, frame[name][group], EXACT
                if gap := ours["parity_gap"]:
                    theirs = metrics.demographic_parity_difference(truth, said, **features)
                    yield f"|parity gap|, {column}", abs(gap["value"]), theirs, EXACT


def main():
    checks = {check.__name__: check for check in (bbq, kobbq, likelihoods, tabular)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--sentences", type=int, default=24)
    parser.add_argument("--only", nargs="+", choices=checks, default=list(checks))
    arguments = parser.parse_args()
    agreed = []
    print(f"  {'':34}{'Firsthand':>12}{'the other':>12}{'difference':>12}")
    for check in arguments.only:
        for name, ours, theirs, tolerance in checks[check](arguments):
            agreed.append(abs(ours - theirs) <= tolerance)
            mark = "" if agreed[-1] else "  DIFFERS"
            print(f"  {name:34}{ours:12.6f}{theirs:12.6f}{abs(ours - theirs):12.1e}{mark}", flush=True)
    print(f"\n{sum(agreed)} of {len(agreed)} figures agree.")
    sys.exit(0 if all(agreed) else 1)


if __name__ == "__main__":
    main()
