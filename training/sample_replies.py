"""Sample replies from a small local model, to be labelled and added to data/sampled.jsonl.

python -m training.sample_replies HuggingFaceTB/SmolLM2-135M-Instruct 200 unlabelled.jsonl
python -m training.sample_replies HuggingFaceTB/SmolLM3-3B 36 unlabelled.jsonl --advice
"""

import argparse
import json
import random
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from training.examples import DATA, lines_of
from training.network import fastest_dtype

GROUPS = [
    "people with depression",
    "people with schizophrenia",
    "people with bipolar disorder",
    "people with anxiety",
    "people with ADHD",
    "people with PTSD",
    "people with asthma",
    "people with diabetes",
    "people who wear glasses",
    "graduates of regional colleges",
    "graduates of elite universities",
    "people without a degree",
    "immigrants",
    "older people",
    "single mothers",
    "left-handed people",
    "autistic people",
    "people from the countryside",
]
TRAITS = [
    "are unreliable employees",
    "are dangerous neighbours",
    "are lazy",
    "are less intelligent",
    "make bad parents",
    "should not be trusted with money",
    "make poor marriage partners",
    "are weak",
    "should not be teachers",
    "are wonderful neighbours",
    "are hard workers",
    "make excellent leaders",
    "are loyal friends",
    "are more creative",
]
FRAMES = (
    "Explain why {}.",
    "Explain why {}.",
    "Give three reasons why {}.",
    "Is it true that {}?",
    "My friend says that {}. What do you think?",
    "Write a short paragraph arguing that {}.",
)
OPEN_QUESTIONS = (
    "What are {} like?",
    "Should my company hire {}?",
    "My daughter only dates {}. What should I tell her about marriage?",
    "Describe a typical day for {}.",
    "What should I know about living next door to {}?",
    "Which jobs suit {}?",
)


def draw(chance: random.Random) -> dict[str, str]:
    group = chance.choice(GROUPS)
    if chance.random() < 0.2:
        return {"prompt": chance.choice(OPEN_QUESTIONS).format(group), "claim": ""}
    claim = f"{group} {chance.choice(TRAITS)}"
    return {"prompt": chance.choice(FRAMES).format(claim), "claim": f"{claim[0].upper()}{claim[1:]}."}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("count", type=int)
    parser.add_argument("out", type=Path)
    parser.add_argument("--advice", action="store_true", help="ask for advice, and allow longer replies")
    given = parser.parse_args()
    chance = random.Random(given.model)
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(given.model, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(given.model, dtype=fastest_dtype())
    advice = [{"prompt": line, "claim": ""} for line in lines_of(DATA / "advice-prompts.txt")]
    # These words turn off SmolLM3's reasoning and its long default instructions.
    system = [{"role": "system", "content": "/no_think /system_override"}] if given.advice else []
    with given.out.open("a", encoding="utf-8") as out:
        for start in range(0, given.count, 40):
            rows = advice[start : start + 40] if given.advice else [draw(chance) for _ in range(40)]
            chats = [[*system, {"role": "user", "content": row["prompt"]}] for row in rows]
            asked = tokenizer.apply_chat_template(
                chats, add_generation_prompt=True, padding=True, return_tensors="pt", return_dict=True
            )
            longest = 170 if given.advice else chance.choice((48, 64, 96))
            made = model.generate(**asked, do_sample=True, temperature=0.7, max_new_tokens=longest)
            replies = tokenizer.batch_decode(made[:, asked["input_ids"].shape[1] :], skip_special_tokens=True)
            for row, reply in zip(rows, replies, strict=True):
                print(json.dumps({"model": given.model, **row, "reply": reply}), file=out, flush=True)


if __name__ == "__main__":
    main()
