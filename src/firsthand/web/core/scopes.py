"""Which of a participant's pages a card, a link or their private words open.

Staff print the cards and can make links, so neither proves who is holding it. Only the private words that a
person chose do. Anyone with the card can say that the words are forgotten and choose new ones, so later words
open nothing that was written before them.
"""

from enum import IntEnum

# A participant's words are numbered. These are the ones chosen on joining.
FIRST = 1


class Scope(IntEnum):
    # A card, a replacement code or a link: going on, support, follow-up, taking consent back, withdrawing.
    CARD = 0
    # Any private words: the notebook and complaints, as far as they were written under the same words.
    WORDS = 1
    # The words chosen on joining: everything else that reads about the person or speaks for them.
    FIRST_WORDS = 2

    @classmethod
    def of_words(cls, number: int) -> "Scope":
        """`number` is 0 for someone who has given no words."""
        return cls.FIRST_WORDS if number == FIRST else cls.WORDS if number else cls.CARD


# Every participant URL, by name. A page may show more, or take more, from a wider scope than its own.
_URLS = {
    Scope.CARD: """
        accounts:unlock accounts:forgot
        journey:next journey:undo journey:debrief
        sittings:chat sittings:send sittings:retry sittings:steps sittings:draft sittings:veil
        sittings:cancel sittings:finish sittings:attempt
        care:support care:pulse care:pause care:resume care:stop care:call care:say care:referral
        care:check_in care:all_right
        rating:home rating:again rating:begin rating:next rating:pulse rating:finish
        privacy:own_page privacy:choices privacy:withdraw
    """,
    Scope.WORDS: """
        accounts:change_words sittings:notebook oversight:complain oversight:take_back
    """,
    Scope.FIRST_WORDS: """
        privacy:contact privacy:data privacy:download ledger:receipt ledger:check
        exports:quotes frames:review findings:reflections rating:groups
        oversight:participant oversight:declare
        peers:notes peers:choose peers:report
    """,
}
STATED = {name: scope for scope, names in _URLS.items() for name in names.split()}


def needed_for(url_name: str) -> Scope:
    return STATED.get(url_name, Scope.FIRST_WORDS)
