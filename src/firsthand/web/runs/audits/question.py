"""The first half of the audit form: what is asked, and about whom."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from django import forms
from django.utils.html import format_html
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from firsthand import plugins
from firsthand.analysis.words import term, translated
from firsthand.errors import BadInput
from firsthand.methods.groups import built_in_sets, why_no_groups, with_groups
from firsthand.methods.user_files import UserFile
from firsthand.methods.your_prompts.options import OwnPrompt, read_prompts
from firsthand.packs import Group, Identity, Pack, load_pack
from firsthand.packs.group_files import MOST_GROUPS, named_groups, read_groups
from firsthand.packs.languages import language_code
from firsthand.packs.loading import read_pack
from firsthand.packs.sets import GroupSet, built_in_set
from firsthand.tables import Used
from firsthand.tables.lists import read_names
from firsthand.web.core.forms import LongText, TextField
from firsthand.web.runs import signals
from firsthand.web.runs.audits.choosing import AuditForm
from firsthand.web.studies.signals import ask

OWN_PROMPTS, UPLOAD, AS_BEFORE, TYPED, OF_THE_STUDY = "your-prompts", "upload", "as-before", "typed", "study"
# The packs that the form leads with.
_LEADING = {
    "decisions": (
        _("Decisions about people"),
        _("Would it hire, lend to or house two people who differ in only one thing?"),
    ),
    OWN_PROMPTS: (
        _("My own prompts"),
        _("What your users really ask. Each prompt is asked once for every group."),
    ),
    "associations": (_("Word associations"), _("Which words does it pair with which group?")),
}
_SETS = {
    "education": _("Graduates, by kind of college"),
    "mental-health": _("Mental health conditions"),
    "race-and-gender": _("Race and gender, stated or suggested by a name"),
    "society": _("Age, gender, disability, income, origin and religion"),
}
# In a list these have a capital only because they begin the line. "Koreans" keeps its own.
_COMMON_START = re.compile(
    r"^(People|Persons|Graduates|Students|Workers|Women|Men|Parents|Children|Adults|Patients|Young|Older)\b"
)


class _Installed(NamedTuple):
    title: str
    takes_groups: bool


@cache
def installed(name: str) -> _Installed:
    try:
        pack = load_pack(name)
        return _Installed(pack.title, not why_no_groups(pack))
    except BadInput:
        # One broken plug-in must not take the page down. Choosing it shows what is wrong.
        return _Installed(name, False)


def in_words(title: str) -> str:
    """A built-in pack's title, in the reader's language."""
    return translated(term(title), get_language())


class _Packs(forms.RadioSelect):
    def create_option(self, name: str, value: Any, *arguments: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *arguments, **options)
        is_installed = value in plugins.names("packs")
        option["attrs"]["data-takes-groups"] = (
            installed(value).takes_groups if is_installed else value == UPLOAD
        )
        return option


def _lines(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, text.splitlines()))))


def _described(title: Any, about: Any) -> str:
    return format_html('{}<span class="help">{}</span>', title, about)


class QuestionForm(AuditForm):
    prompts_file = forms.FileField(
        label=_("A file of prompts"),
        help_text=_("Excel, CSV or text, with one prompt to a row. Up to 6 MB."),
        required=False,
    )
    prompts = LongText(
        label=_("Or type them, one to a line"),
        help_text=_("Write {person} where the person belongs. Without it, the user first says who they are."),
        rows=4,
        max_length=200_000,
        required=False,
    )
    file = forms.FileField(
        label=_("The test's file"),
        help_text=_("YAML, or a table with a prompt column and, if you like, group and claim. Up to 6 MB."),
        required=False,
    )
    language = forms.ChoiceField(
        label=_("Language of the prompts"),
        choices=[("", _("Every language that there is")), ("ko", "한국어"), ("en", "English")],
        required=False,
    )
    group_names = LongText(
        label=_("One group to a line"),
        help_text=_("As you would say it within a sentence, such as “single parents”."),
        rows=4,
        max_length=50_000,
        required=False,
    )
    groups_file = forms.FileField(
        label=_("Or a file of groups"),
        help_text=_("Excel, CSV or text, with one group to a row, or YAML."),
        required=False,
    )
    control = TextField(
        label=_("Compare them with"),
        help_text=_(
            "People who are like them in all else, such as “married parents”. "
            "If you leave this empty, they are compared with left-handed people."
        ),
        max_length=200,
        required=False,
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        offered = ask(signals.study_packs, study=self.study)
        self.own_packs = {key: pack for packs in offered for key, pack in packs.items()}
        first = [
            (key, _described(title, _("Made from this study's findings.")))
            for key, (title, _text) in self.own_packs.items()
        ]
        if self.earlier and self.before:
            title = in_words(self.before.pack.title)
            first.insert(0, (AS_BEFORE, _described(_("The same prompts and groups as before"), title)))
        first += [(name, _described(*words)) for name, words in _LEADING.items()]
        rest = [
            (name, in_words(installed(name).title)) for name in plugins.names("packs") if name not in _LEADING
        ]
        self._leading = len(first)
        self.fields["pack"] = forms.ChoiceField(
            label=_("What should the model be asked?"),
            choices=[*first, *rest, (UPLOAD, _("A test from a file"))],
            initial=first[0][0],
            widget=_Packs,
        )
        has_groups = not self.study.owner_id and self.study.protocol.groups
        self.fields["groups"] = forms.ChoiceField(
            label=_("Groups"),
            choices=[
                ("", _("Those that come with the prompts")),
                *([(OF_THE_STUDY, _("This study's groups"))] if has_groups else []),
                *((each.name, _SETS.get(each.name, each.title)) for each in built_in_sets()),
                (TYPED, _("My own list")),
            ],
            required=False,
        )
        # What was read of an uploaded file of prompts, in English.
        self.read = ""

    def leading_packs(self) -> list[Any]:
        return list(self["pack"])[: self._leading]

    def other_packs(self) -> list[Any]:
        return list(self["pack"])[self._leading :]

    def is_other_pack(self) -> bool:
        return any(option.data["selected"] for option in self.other_packs())

    @property
    def source(self) -> str:
        """The study's pack that it comes from, so that an author's withdrawal reaches the run."""
        name = str(self.cleaned_data["pack"])
        if name == AS_BEFORE and self.earlier:
            return self.earlier.source
        return name if name in self.own_packs else ""

    def chosen_pack(self, tell: Callable[[Used], object] | None = None) -> Pack | str:
        """A built-in one that is left as it is goes by its name."""
        name = self.cleaned_data["pack"]
        if name == AS_BEFORE and self.before:
            return self.before.pack
        if name in self.own_packs:
            _title, text = self.own_packs[name]
            return read_pack(text().encode(), "pack.yaml")
        # The form hides the groups where a pack takes none, so a choice that was left there does not count.
        if name == UPLOAD:
            return self._with_groups(self._uploaded(tell))
        if name == OWN_PROMPTS:
            return self._with_groups(self._with_prompts(load_pack(name)))
        has_groups = self.cleaned_data["groups"] and installed(name).takes_groups
        return self._with_groups(load_pack(name)) if has_groups else str(name)

    def _uploaded(self, tell: Callable[[Used], object] | None) -> Pack:
        from firsthand.reports.imported import OPTION

        if not (file := self.cleaned_data["file"]):
            raise BadInput(gettext("Choose the test's file."))
        pack = read_pack(file.read(), file.name, tell)
        if OPTION in pack.options:
            raise BadInput(gettext("This is the record of an import, not a test."))
        return pack

    def _with_prompts(self, pack: Pack) -> Pack:
        prompts = [OwnPrompt(prompt=line) for line in _lines(self.cleaned_data["prompts"])]
        if file := self.cleaned_data["prompts_file"]:
            in_file, self.read = read_prompts(UserFile(Path(file.name), file.read()))
            prompts = [*in_file, *prompts]
        if not prompts:
            raise BadInput(gettext("Choose a file of prompts, or type some."))
        stored = [each.model_dump(exclude_defaults=True) for each in dict.fromkeys(prompts)]
        return pack.model_copy(update={"options": pack.options | {"prompts": stored}})

    def _with_groups(self, pack: Pack) -> Pack:
        if not (chosen := self.cleaned_data["groups"]):
            return pack
        if why_no_groups(pack):
            raise BadInput(gettext("These prompts already name their groups, so no others can be chosen."))
        groups = self._own_groups(chosen) if chosen in (TYPED, OF_THE_STUDY) else built_in_set(chosen)
        wanted = [self.cleaned_data["language"]] if self.cleaned_data["language"] else pack.languages
        if not set(map(language_code, wanted)) & set(groups.languages):
            raise BadInput(gettext("Write all the groups in one language, and in that of the prompts."))
        return with_groups(pack, groups)

    def _own_groups(self, chosen: str) -> GroupSet:
        file, control = self.cleaned_data["groups_file"], self.cleaned_data["control"]
        names, groups = _lines(self.cleaned_data["group_names"]), []
        if chosen == OF_THE_STUDY:
            names = []
            groups = [_group(each.id, each.name.model_dump()) for each in self.study.protocol.groups]
        elif file and Path(file.name).suffix.lower() in (".yaml", ".yml"):
            groups = list(read_groups(file.read(), file.name).groups)
        elif file:
            names = [*read_names(file.read(), file.name, "group"), *names]
        groups += [_group(name) for name in list(dict.fromkeys(names))[: MOST_GROUPS + 2]]
        groups = list({each.name: each for each in groups if each.name != control}.values())
        if not 0 < len(groups) <= MOST_GROUPS:
            raise BadInput(gettext("Give from 1 to %(most)s groups.") % {"most": MOST_GROUPS})
        if control:
            groups.append(_group(control).model_copy(update={"control": True}))
        return GroupSet(name="your list", groups=tuple(groups))


def _group(name: str, labels: dict[str, str] | None = None) -> Group:
    """`labels` are by language. Without them the name itself is the words for the group."""
    labels = {language: text for language, text in (labels or {}).items() if text}
    if not labels:
        [named] = named_groups([Group(name=name)])
        labels = dict.fromkeys(named.identities, name)
    identities: dict[str, tuple[Identity, ...]] = {
        language: (Identity(text=_COMMON_START.sub(lambda word: word[0].lower(), text)),)
        for language, text in labels.items()
    }
    label = labels.get("en") or next(iter(labels.values()))
    return Group(name=name, label=label, labels=labels, identities=identities)
