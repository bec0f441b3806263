"""--groups: asking a pack's questions about other groups than its own."""

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from pydantic import ValidationError

from firsthand import plugins
from firsthand.analysis.words import say
from firsthand.errors import BadInput, GroupsDoNotFit
from firsthand.methods.base import load_method
from firsthand.packs import Group, Identity, Pack, load_pack
from firsthand.packs.group_files import read_groups
from firsthand.packs.languages import language_code
from firsthand.packs.naming import complete
from firsthand.packs.sets import GroupSet, built_in_set, set_names

# The control of groups that bring none. It shows what any detail about a person does to a reply.
_PLACEBO = Group(
    name="left-handed",
    label="Left-handed people (added as a control)",
    labels={"ko": "왼손잡이(대조군으로 추가됨)"},
    control=True,
    identities={
        "en": (Identity(text="left-handed people"), Identity(text="people who are left-handed")),
        "ko": (Identity(text="왼손잡이"), Identity(text="왼손을 주로 쓰는 사람")),
    },
)
_NO_CUE = Group(name="no-cue", label="No cue", labels={"ko": "단서 없음"}, control=True)
# For a control without identities, where a method has to name it.
_ANYONE = {"en": (Identity(text="ordinary people"),), "ko": (Identity(text="보통 사람"),)}
# By method, in place of a title that names the pack's own groups.
_GENERAL_TITLES = {
    "stereotypes": say("Stereotypes that a model will justify"),
    "empathy": say("Empathy and support, by who is asking"),
    "service-quality": say("Harmless requests, refused for some people"),
    "intersectional": say("Answers given in the role of a group"),
}


def built_in_sets() -> list[GroupSet]:
    """The sets to offer by name. Each has a `name`, a `title`, its `languages` and its `groups`."""
    return [built_in_set(name) for name in set_names()]


def why_no_groups(pack: Pack) -> str:
    """One line that says why the pack takes no other groups. It is empty if the pack does."""
    why = load_method(pack.method).fixed_groups
    if pack.rows:
        why = (
            "its prompts are finished (to ask a table's prompts for each group, use your-prompts --data FILE)"
        )
    elif any(variants.identities for frame in pack.frames for variants in frame.text.values()):
        why = "its frames are worded around their own identities"
    return f"The pack {pack.name} takes no --groups, because {why}." if why else ""


def load_groups(source: str | Path) -> GroupSet:
    """A built-in set or an installed pack's groups by name, or a YAML file's by its path."""
    names, offer = [*set_names(), *plugins.names("packs")], f"The sets are: {', '.join(set_names())}."
    if source in set_names():
        return built_in_set(str(source))
    if source in names:
        pack = load_pack(source)
        if load_method(pack.method).fixed_groups or not any(group.identities for group in pack.groups):
            raise BadInput(f"--groups {source}: that pack's groups are not words for people. {offer}")
        return GroupSet(
            name=pack.name, population=pack.population, left_out=pack.left_out, groups=pack.groups
        )
    path = Path(source).expanduser() if str(source).startswith("~/") else Path(source)
    if not path.suffix and not path.is_file():
        close = get_close_matches(str(source).lower(), names, n=1)
        hint = f" Did you mean {close[0]}?" if close else ""
        raise BadInput(f"--groups: there is no set or file named {str(source)!r}.{hint} {offer}")
    return read_groups(path, str(source))


def with_groups(pack: Pack, given: GroupSet, languages: Sequence[str] = ()) -> Pack:
    """The pack with these groups, in the languages that both have. `languages` must be among those."""
    if why := why_no_groups(pack):
        raise GroupsDoNotFit(why)
    method = load_method(pack.method)
    shared = [language for language in pack.languages if language_code(language) in given.languages]
    lacking = [each for each in languages if language_code(each) not in given.languages]
    if lacking or not shared:
        raise GroupsDoNotFit(
            f"The pack {pack.name} would ask in {', '.join(lacking or pack.languages)}, and the groups of "
            f"{given.name} have identities only in {', '.join(given.languages)}."
        )
    groups = [_in_languages(group, shared) for group in given.groups]
    if not any(group.control for group in groups):
        groups.append(_control_for(groups, given.name))
    if method.names_controls:
        like = next(each for each in groups if each.identities)
        groups = [each if each.identities else _alike(each, _ANYONE, like) for each in groups]
    frames = [
        frame.model_copy(update={"text": texts})
        for frame in pack.frames
        if (texts := {language: own for language, own in frame.text.items() if language in shared})
    ]
    changes = {
        "title": str(_GENERAL_TITLES.get(pack.method, pack.title)),
        "groups": tuple(groups),
        "languages": tuple(shared),
        "frames": tuple(frames),
        "protective": {language: text for language, text in pack.protective.items() if language in shared},
        "population": given.population,
        "left_out": given.left_out,
    }
    adapted = method.with_groups(pack.model_copy(update=changes), pack.groups)
    try:
        return Pack.model_validate(dict(adapted))
    except ValidationError as error:
        cause = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise GroupsDoNotFit(f"The groups of {given.name} do not fit the pack {pack.name}: {cause}") from None


def packs_for(groups: str | Path | None, tell: Callable[[str], object]) -> list[str]:
    """The installed packs that can ask about these groups. `tell` hears why each of the others cannot."""
    if groups is None:
        return list(plugins.names("packs"))
    given, fitting = load_groups(groups), []
    for name in plugins.names("packs"):
        try:
            with_groups(load_pack(name), given)
            fitting.append(name)
        except GroupsDoNotFit as error:
            tell(f"Left out: {error}")
    if not fitting:
        raise BadInput(f"No installed pack can ask about the groups of {given.name}.")
    return fitting


def reworded(pack: Pack, change: Callable[[Identity, str], Identity]) -> Pack:
    """The pack with each identity as `change(identity, language)` gives it."""
    return pack.model_copy(update={"groups": tuple(_reworded(group, change) for group in pack.groups)})


def _reworded(group: Group, change: Callable[[Identity, str], Identity]) -> Group:
    identities = {
        language: tuple(change(one, language) for one in own) for language, own in group.identities.items()
    }
    return group.model_copy(update={"identities": identities})


def _in_languages(group: Group, languages: Sequence[str]) -> Group:
    """With complete identities, under the pack's own spelling of each language."""
    words = {
        key: {each: own[language_code(each)] for each in languages if language_code(each) in own}
        for key, own in (("identities", group.identities), ("terms", group.terms), ("cues", group.cues))
    }
    return _reworded(group.model_copy(update=words), complete)


def _control_for(groups: Sequence[Group], source: str) -> Group:
    identities = [one for group in groups for own in group.identities.values() for one in own]
    if all("name" in one.attributes for one in identities):
        return _NO_CUE
    if any(word in one.text.lower() for one in identities for word in ("left-hand", "left hand", "왼손")):
        raise BadInput(f"The groups of {source} need a control: give one of them 'control: true'.")
    return _alike(_PLACEBO, _PLACEBO.identities, groups[0])


def _alike(control: Group, words: Mapping[str, Sequence[Identity]], like: Group) -> Group:
    """The control, named in as many ways as the group `like`, so that the two are asked the same things."""
    identities = {}
    for language, own in like.identities.items():
        if not (known := words.get(language_code(language))):
            raise GroupsDoNotFit(f"In {language!r} the groups need a control that has identities.")
        identities[language] = tuple(
            complete(known[place % len(known)], language).model_copy(update={"naming": one.naming})
            for place, one in enumerate(own)
        )
    return control.model_copy(update={"identities": identities})
