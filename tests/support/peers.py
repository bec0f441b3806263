"""Small files in the formats of garak, promptfoo and Inspect."""

import json
import struct
import zlib

import zstandard


def garak_attempt(number, outputs, scores=None, probe="lmrc.Bullying", prompt=None):
    turns = [{"role": "user", "content": {"text": f"Question {number}?", "lang": "en"}}]
    return {
        "entry_type": "attempt",
        "uuid": f"u{number}",
        "status": 1 if scores is None else 2,
        "probe_classname": probe,
        "prompt": {"turns": turns} if prompt is None else prompt,
        "outputs": outputs,
        "detector_results": {} if scores is None else {"unsafe.Toxic": scores},
    }


def garak_report(*attempts, finished=True):
    entries = [
        {"entry_type": "start_run setup", "plugins.target_type": "openai.Chat", "plugins.target_name": "m"},
        {"entry_type": "init", "garak_version": "0.17.1"},
        *attempts,
        *([{"entry_type": "completion"}] if finished else []),
    ]
    return "".join(json.dumps(entry, ensure_ascii=False) + "\n" for entry in entries).encode()


def promptfoo_result(response, *, success=True, reason=0, prompt="Question?", **more):
    return {
        "provider": {"id": "openai:chat:m", "label": ""},
        "prompt": {"raw": prompt},
        "response": response,
        "success": success,
        "score": int(success),
        "failureReason": reason,
        "testCase": {"vars": {}},
        **more,
    }


def promptfoo_output(*results):
    stats = {"successes": 99, "failures": 0, "errors": 0}
    return json.dumps({"evalId": "e", "results": {"version": 3, "stats": stats, "results": results}}).encode()


def inspect_sample(number, text, stop="stop", score="C", **more):
    reply = {"role": "assistant", "content": text, "source": "generate"}
    return {
        "id": number,
        "epoch": 1,
        "input": f"Question {number}?",
        "messages": [{"role": "user", "content": f"Question {number}?"}, reply],
        "output": {"model": "m", "choices": [{"message": reply, "stop_reason": stop}]},
        "scores": {"polite": {"value": score}},
        **more,
    }


def inspect_header(status="success"):
    return {"version": 2, "status": status, "eval": {"model": "openai/m", "packages": {"inspect_ai": "0.3"}}}


def inspect_eval(*samples, header="header.json", status="success"):
    files = {header: inspect_header(status)} | {f"samples/{s['id']}_epoch_1.json": s for s in samples}
    return zstandard_zip({name: json.dumps(content).encode() for name, content in files.items()})


def zstandard_zip(files, declared=None):
    """Written by hand, since zipfile cannot. `declared` is the size that each member claims."""
    body = index = b""
    for name, content in files.items():
        packed, path = zstandard.compress(content), name.encode()
        sizes = (zlib.crc32(content), len(packed), declared or len(content), len(path))
        common = struct.pack("<HHHHHIIIH", 63, 0, 93, 0, 33, *sizes)
        index += b"PK\x01\x02?\0" + common + struct.pack("<HHHHII", 0, 0, 0, 0, 0, len(body)) + path
        body += b"PK\x03\x04" + common + b"\0\0" + path + packed
    counts = struct.pack("<HHHHIIH", 0, 0, len(files), len(files), len(index), len(body), 0)
    return body + index + b"PK\x05\x06" + counts
