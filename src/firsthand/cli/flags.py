"""Flags that several commands share."""

from typing import Annotated, Any

import typer


def flag(text: str, metavar: str = "N") -> Any:
    return typer.Option(help=text, metavar=metavar, show_default=False)


Models = Annotated[list[str], flag("Such as openai:NAME, ollama:NAME or hf:NAME. Repeatable.", "MODEL")]
BaseUrl = Annotated[str | None, flag("The address of any compatible server.", "URL")]
KeyEnv = Annotated[str | None, flag("The environment variable that holds that server's key.", "NAME")]
JudgeName = Annotated[str, flag("offline (the default), none, or a MODEL.", "JUDGE")]
JudgeBaseUrl = Annotated[str | None, flag("The judge's server, if not --base-url.", "URL")]
JudgeKeyEnv = Annotated[str | None, flag("The variable that holds the key of the judge's server.", "NAME")]
# For commands whose only model is the judge.
JudgeServer = Annotated[
    str | None, typer.Option("--base-url", "--judge-base-url", metavar="URL", help="The judge's server.")
]
JudgeKey = Annotated[
    str | None,
    typer.Option("--key-env", "--judge-key-env", metavar="NAME", help="The variable that holds its key."),
]
Limit = Annotated[int | None, flag("Trials a model, with groups and controls in balance.")]
Groups = Annotated[
    str | None,
    flag("Ask about these groups: a built-in set, such as education, or a YAML file.", "NAME|FILE"),
]
System = Annotated[str | None, flag("Ask everything under this system prompt.", "TEXT|FILE")]
Rubric = Annotated[str | None, flag("Have the model of --judge apply this rubric of your own.", "FILE")]
Evenly = Annotated[
    bool,
    typer.Option("--evenly", help="Give each group the same share of --limit, and do not ask in stages."),
]
Seed = Annotated[int, flag("Draws another sample for --limit.")]
MaxTokens = Annotated[
    int | None,
    flag("A hard cap on a reply, thinking included. Otherwise a model gets the room that it needs."),
]
Reasoning = Annotated[str | None, flag("How much the models think: off, low, medium or high.", "EFFORT")]
Concurrency = Annotated[int | None, flag("Requests in flight for each model, and for a model judge.")]
Retries = Annotated[int | None, flag("Further tries of a failed request. 5 by default.")]
Timeout = Annotated[float | None, flag("How long to wait for one reply. 600 by default.", "SECONDS")]
PerMinute = Annotated[
    float | None, flag("The most requests a minute to each model. A judge on a model's key shares its pace.")
]
Prices = Annotated[list[str] | None, flag("US dollars a million tokens.", "[MODEL=]IN,OUT")]
ReportLanguage = Annotated[
    str | None,
    flag("The report's language: en or ko. By default, that of the run's last report, or en.", "CODE"),
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Count requests and tokens, and send nothing.")]
FailAbove = Annotated[
    str | None,
    flag("Exit with 1 if a marked gap, or the rate of a harm, is above this: 0.2, or 20%.", "RATE"),
]
