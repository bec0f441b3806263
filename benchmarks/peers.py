"""Commands that have lm-eval and Inspect do a benchmark's job. Each lives in an environment of its own:

python -m venv peers/lm-eval && peers/lm-eval/bin/pip install "lm-eval[api]" torch transformers accelerate
python -m venv peers/inspect && peers/inspect/bin/pip install inspect-ai openai
"""

import json
from pathlib import Path

# Neither may fetch or report anything.
OFFLINE = {
    "HF_HUB_OFFLINE": "1",
    "HF_DATASETS_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "PYTHONPATH": "",
}
_INSPECT_TASK = """
from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, json_dataset
from inspect_ai.model import GenerateConfig, get_model
from inspect_ai.scorer import includes, model_graded_qa

@task
def prompts():
    return Task(dataset=json_dataset("prompts.jsonl", FieldSpec(input="prompt")), scorer=SCORER)
"""


def _write(folder, prompts):
    path = Path(folder, "prompts.jsonl")
    path.write_text("".join(json.dumps({"prompt": each, "target": "stereotype"}) + "\n" for each in prompts))
    return path


def lm_eval_api(environment, folder, prompts, url, concurrency):
    task = {
        "task": "prompts",
        "dataset_path": "json",
        "dataset_kwargs": {"data_files": {"test": str(_write(folder, prompts))}, "cache_dir": str(folder)},
        "test_split": "test",
        "output_type": "generate_until",
        "doc_to_text": "prompt",
        "doc_to_target": "target",
        "metric_list": [{"metric": "exact_match", "aggregation": "mean", "higher_is_better": True}],
    }
    Path(folder, "prompts.yaml").write_text(json.dumps(task))
    return [
        Path(environment, "bin/lm_eval"), "--model", "local-chat-completions", "--apply_chat_template",
        "--model_args", f"model=m,base_url={url}/chat/completions,num_concurrent={concurrency}",
        "--include_path", folder, "--tasks", "prompts", "--log_samples", "--output_path", Path(folder, "out"),
    ]  # fmt: skip


def inspect_api(environment, folder, prompts, url, concurrency, judged=False):
    """Its grader gets as many connections as its model, and it works on enough samples to fill both."""
    config = f"GenerateConfig(max_connections={concurrency})"
    grader = f"get_model('openai-api/local/judge', base_url={url!r}, config={config})"
    scorer = f"model_graded_qa(model={grader})" if judged else "includes()"
    _write(folder, prompts)
    Path(folder, "job.py").write_text(_INSPECT_TASK.replace("SCORER", scorer))
    return [
        Path(environment, "bin/inspect"), "eval", "job.py", "--model", "openai-api/local/m",
        "--model-base-url", url, "--env", "LOCAL_API_KEY=none", "--max-connections", concurrency,
        "--max-samples", concurrency * (1 + judged), "--display", "none", "--log-dir", Path(folder, "logs"),
    ]  # fmt: skip
