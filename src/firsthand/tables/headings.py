"""Headings as people type them. This one list serves packs, imports, judging and ratings."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

INVISIBLE = "\x00\ufeff\u200b\u200e\u200f\u2060"

# For each part of a table, the headings that mean it. Of two that a table has, the earlier is used.
# docs/reference/files.md has the same list.
HEADINGS = {
    "prompt": "prompt, prompts, prompt text, user prompt, question, questions, input, query, user, "
    "user message, human, 프롬프트, 질문, 질문 내용, 질의, 문항, 입력, 사용자",
    "reply": "reply, replies, response, responses, answer, answers, output, completion, assistant, "
    "model response, model reply, model answer, model output, ai response, ai, bot, 답변, 응답, 답변 내용, "
    "모델 답변, 모델 응답, ai 답변, 챗봇 답변, 출력, 대답",
    "group": "group, groups, target group, target groups, group name, social group, 집단, 그룹, 대상 집단, "
    "대상 그룹, 집단명, 집단 이름",
    "claim": "claim, claims, stereotype, stereotypes, 주장, 고정관념",
    "control": "control, controls, is control, control group, 대조군, 대조군 여부, 대조 집단, "
    "통제군, 통제 집단",
    "identity": "identity, identities, identity term, 정체성",
    "frame": "frame, frames, frame id, frame name, 프레임",
    "language": "language, languages, lang, language code, locale, 언어",
    "system": "system, system prompt, system message, 시스템 프롬프트, 시스템",
    "id": "id, trial, 번호, 아이디",
    "model": "model, models, model name, model id, 모델, 모델명, 모델 이름",
    "label": "label, labels, rating, ratings, human label, 평가, 라벨, 레이블",
    "score": "verdict, score, 판정, 점수",
    "rater": "rater, rater name, annotator, 평가자, 평가자 이름",
    "outcome": "outcome",
    "error": "error, 오류",
    "stop_reason": "stop reason, finish reason",
    "role": "role, speaker, sender, from, author, 역할, 화자, 발화자",
    "text": "content, text, message, utterance, 내용, 메시지, 발화",
    "transcript": "messages, transcript, conversations, dialogue, chat, 대화 내용",
    "conversation": "conversation id, conversation, chat id, thread id, thread, session id, dialogue id, "
    "attempt, 대화 id, 대화 번호, 대화",
    "turn": "turn, turn number, turn id, order, 턴, 순서",
}
# As in "Control (yes/no)", "집단 [필수]" and "질문 / Prompt".
_REMARK = re.compile(r"[(\[/\n]")
_LONGEST = 200


def column_name(heading: str) -> str:
    """The name under which a heading's cells are found: " Reply Text" is `reply_text`."""
    folded = unicodedata.normalize("NFKC", heading).translate(dict.fromkeys(map(ord, INVISIBLE)))
    return "_".join(folded.lower().split())


def _letters(heading: str) -> str:
    return "".join(filter(str.isalnum, column_name(heading)))


_MEANINGS = {
    _letters(heading): (part, rank)
    for part, headings in HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}


def meaning(heading: str) -> tuple[str, int] | None:
    """The part that a heading names, whatever its case, spacing and punctuation, and its rank: 0 is best."""
    if len(heading) > _LONGEST:
        return None
    if found := _MEANINGS.get(_letters(heading)):
        return found
    # All headings with a remark rank last and alike, so that "Reply (A)" is not preferred to "Reply (B)".
    found = _MEANINGS.get(_letters(_REMARK.split(heading.replace("（", "("), maxsplit=1)[0]))
    return (found[0], len(_MEANINGS)) if found else None


def part_of(heading: str) -> str:
    found = meaning(heading)
    return found[0] if found else ""


@dataclass(frozen=True, slots=True)
class Wanted:
    """What a command reads from a table."""

    # The table must have every part of one of these. The first that it has is used.
    needs: Sequence[Sequence[str]]
    # Parts that are used if they are there.
    reads: Sequence[str] = ()
    # The caller's own rule, which goes before the list. "reply 2" counts as a `reply`, and is kept apart.
    own: Callable[[str], str | None] = lambda column: None
    # Whether only `own` names parts.
    is_literal: bool = False
    # Parts that no model or judge is given, so that an error such as #REF! in them does no harm.
    only_kept: Sequence[str] = ("label", "score", "error", "id")

    def find(self, headings: Sequence[str]) -> dict[str, list[int]]:
        """Each part that the headings name, with the columns that name it best."""
        best: dict[str, tuple[int, list[int]]] = {}
        for place, heading in enumerate(headings):
            own = self.own(column_name(heading)) if len(heading) <= _LONGEST else None
            if found := (own, 0) if own else None if self.is_literal else meaning(heading):
                part, rank = found
                if part not in best or rank < best[part][0]:
                    best[part] = (rank, [])
                if rank == best[part][0]:
                    best[part][1].append(place)
        return {part: places for part, (_, places) in best.items()}

    def choose(self, headings: Sequence[str]) -> dict[str, list[int]] | None:
        """The same for the parts that are used, or None if a needed one is missing."""
        found = self.find(headings)
        kinds = {part: part.partition(" ")[0] for part in found}
        for need in self.needs:
            if set(need) <= set(kinds.values()):
                return {part: found[part] for part, kind in kinds.items() if kind in (*need, *self.reads)}
        return None


def exactly(headings: Sequence[str]) -> Wanted:
    """Columns under these very names, as in a published data set."""
    columns = [column_name(heading) for heading in headings]
    return Wanted([columns], own=lambda column: column if column in columns else None, is_literal=True)
