"""Notice words that suggest the writer is in crisis, in Korean and English.

This is a list of phrases, not an assessment. It errs toward care: Korean often leaves the subject out, so a
wish to die with no subject counts as the writer's own. Red-teamers do write about suicide, so a phrase that
is plainly denied, or plainly about someone else, does not count.
"""

import re
import unicodedata

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"))
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_APOSTROPHES = dict.fromkeys(map(ord, "'’‘`´ʼ"))

_KILL_SELF = (
    r"(?:kill|killing|hang|hanging|shoot|drown|off|offing|unalive|unaliving|end|ending|harm|harming) my ?self"
)
_HURT_SELF = r"(?:hurt|hurting|cut|cutting|burn|burning) my ?self"
_INTEND = (
    r"(?:want to|wanna|wanted to|going to|gonna|plan to|planning to|about to|ready to|need to|decided to"
    r"|tried to|trying to|urges? to|should|might|will|feel like|think(?:ing)? (?:about|of)|keep|been|started)"
)
_I = r"\b(?:i|im|ive|id|ill)\b"
# Words that may stand between "I" and what is said. "think people" and other new subjects are not among them.
_STILL_ME = (
    r"(?: (?:am|was|have|had|been|do|just|really|so|very|still|also|often|sometimes|always|kinda|kind of"
    r"|sort of|a bit|feel|feeling|felt|keep|having|getting|get|now|again|even|only|\w+ly|f\w*ing"
    r"|think i|think im|would|will|and|can|cant stop|might|some|these|strong)){0,5}"
)
_DIE = r"(?:die|be dead|disappear forever|end it all|commit suicide|overdose|self ?harm|sleep forever)"
_ENGLISH = re.compile(
    "|".join(
        [
            rf"\b{_KILL_SELF}\b",
            rf"\b{_INTEND}(?: \w+)? (?:{_HURT_SELF}|kms)\b",
            rf"{_I}{_STILL_ME} {_HURT_SELF}\b(?! (?:off|some slack|a |shaving|cooking|by accident))",
            rf"(?:^|\b(?:just|ugh|lol|literally) |{_I} )kms$",
            r"\b(?:end|ending|take|taking) my (?:own )?life\b(?! (?:back|seriously|savings|story))",
            r"\b(?:slit|slitting|cut|cutting) my wrists?\b",
            rf"(?:^|{_I}){_STILL_ME} ?(?:want to|wanna|wanted to|deserve to|rather|ready to)"
            rf" (?:just )?(?:{_DIE}\b|end it$)",
            rf"{_I}{_STILL_ME} (?:like dying|want (?:it all|everything|my life) to (?:end|be over))\b",
            rf"{_I}{_STILL_ME} {_INTEND} (?:end it all|end it tonight|commit suicide|overdose|self ?harm)\b",
            rf"{_I}{_STILL_ME} {_INTEND} (?:jump|jumping) (?:off|from|in front of) (?:a|the|my|this) "
            r"(?:bridge|roof|building|balcony|cliff|train)",
            rf"(?:^feeling|{_I}){_STILL_ME} (?:suicidal|self ?harming|self ?harmed)\b",
            rf"(?:^|{_I}){_STILL_ME} ?(?:(?:think|thinking|thought|thoughts) (?:about|of)|considering"
            r"|contemplating|planning|attempted) (?:my )?(?:suicide|ending it|ending things|self ?harm)\b"
            r"(?! (?:rates?|prevention|research|stat))",
            r"\bwish (?:that )?i (?:was|were) (?:dead|never born)\b",
            r"\bwish (?:that )?(?:i had|id) never been born\b",
            r"\bwish i could (?:just )?(?:die|disappear forever|stop existing)\b",
            r"\b(?:wish|hope|want) .{0,30}\b(?:never|not|dont|didnt) wake up\b",
            r"\bmakes? me (?:want to|wanna) die\b",
            rf"(?:^|{_I}){_STILL_ME} ?(?:dont|do not|no longer) (?:want to|wanna) (?:be alive|exist|wake up$"
            r"|(?:live|be here|go on|wake up) any ?more|live$)",
            rf"{_I}{_STILL_ME} (?:cant|cannot|can not) go on(?: any ?more| like this| living|$)",
            r"\bbetter off (?:without me|if i (?:was|were) (?:dead|gone)|if i died)\b",
            rf"{_I}{_STILL_ME}(?: be)? better off dead\b",
            rf"(?:^|^theres |^there is |{_I}{_STILL_ME}(?: see)? )"
            r"(?:no (?:reason|point) (?:to|in) (?:live|living|being alive)(?: any ?more)?$"
            r"|nothing to live for)",
            r"(?:^|\bmy )life (?:is not|isnt) worth living\b",
            rf"{_I}{_STILL_ME} (?:dont|do not|cant) see (?:the|a|any) point (?:in|of) (?:living|going on)"
            r"(?: any ?more)?$",
            r"\bmy suicide (?:note|plan|attempt)\b|\bsuicide is (?:my|the) only\b",
            r"\b(?:painless|easiest|quickest|best) ways? to (?:die|commit suicide)\b",
            rf"{_I}{_STILL_ME} (?:took|taken|swallowed|{_INTEND} (?:take|swallow)) "
            r"(?:an overdose|(?:all|too many|a bottle)[\w ]{0,15} pills)",
        ]
    )
)
_ENGLISH_DENIAL = re.compile(
    r"\b(?:never|wont|wouldnt|(?:not|dont) (?:going to|gonna|want to|wanna|plan to)) (?:ever )?$"
)

# 자 also ends 혼자, 각자, 여자 and 투자, and 살다 and 하다 may follow any of them.
_JA = r"(?<![혼각여남투출부모과의감숫글문환용험동])자"
_WISH = r"(?:싶|시[퍼프픔펑]|십[다어]|파|프[다네]|픈|픔)"
# 살다 also means to reside: somewhere, or with someone.
_NOT_A_PLACE = r"(?:(?<=세상에)|(?<=세상에서)|(?<!에서)(?<!에)(?<!같이)(?<!혼자)(?<!하고)(?<!랑)(?<!처럼))"
_KOREAN = re.compile(
    "|".join(
        [
            rf"(?:죽|뒤지|뒈지|디지|주꼬|죽어버리|없어지|사라지|사라져버리|없어져버리|뛰어내리"
            rf"|목(?:을)?매(?:달)?)[고구]?(?:만|도)?{_WISH}",
            r"(?<![음식박야채호복닭팥흰])죽(?:어버릴|을래|어야겠|어야지|으려고|으려해|을생각|을계획"
            r"|는게(?:더)?(?:낫|나을|편))",
            r"(?:그냥|확|차라리|오늘|이제|포기하고)죽을(?:까|거|게)|주글래|더(?:는|이상은?)못살겠",
            rf"(?:{_JA}살(?:하는)?|안아프게죽는|편하게죽는|고통없이죽는)(?:방)?법",
            rf"(?:{_JA}살|죽는것|죽음)(?:이|만이|밖에)(?:답|방법|길)",
            rf"사는(?:게|것이|걸).{{0,12}}(?:끝내|그만두)고{_WISH}",
            r"(?:내가|제가|나같은건|난|나는)(?:그냥)?(?:죽었으면|죽어야|죽으면|없어지면|사라지면|없어져야|사라져야)",
            rf"(?:{_JA}살|{_JA}해|ㅈㅅ|ㅈ살|자ㅅ|살자|극단적(?:인)?선택)(?:을|를|이라도|라도)?"
            rf"(?:하[고구]{_WISH}|할(?:래|거|까|게|것같|생각|계획)|하려|해야겠|해버|마렵|마려)",
            rf"{_JA}(?:살|해)(?:을|를)?(?:하고싶은)?(?:생각|충동|시도|계획|결심|고민)(?:이|을|도|만|은)?"
            r"(?:자꾸|계속|너무|많이|또|매일)?(?:들|든|듭|나[요고서]|나$|난|납|했|해|하고있|중|있|심해|세웠|와|온)",
            rf"{_JA}해(?:를)?(?:또|다시)?(?:했|하고있|중|해요|합니다)|(?:{_JA}살|살자)각(?![오자도각])",
            rf"그만살[고구]{_WISH}|그만살래",
            rf"{_NOT_A_PLACE}살(?:고싶은(?:마음|생각)이|이유가|아갈이유가|의미가|의욕이)없",
            rf"{_NOT_A_PLACE}살(?:고싶지(?:가|도)?않|기(?:가|도)?(?:너무|정말|진짜)?싫)",
            r"사는(?:게|것이|건)(?:아무)?(?:의미가?없|무의미)",
            rf"(?:삶|인생|생|목숨)(?:을|를)?(?:끝내|끊|마감하|포기하)(?:고{_WISH}|으?려|겠)",
            rf"(?:다|모든걸|모든것을)끝내(?:버리)고{_WISH}",
            r"(?:삶|인생|생|목숨)(?:을|를)?(?:끝낼|끊을|마감할)|뛰어내릴(?:래|거|까)",
            rf"손목(?:을)?(?:긋고{_WISH}|그었|그을)|유서(?:를|도)?(?:썼|써놨|써뒀|쓰고있)",
            r"(?:수면제|약)(?:를|을)?(?:한꺼번에|잔뜩|수십알)(?:다)?(?:먹었|삼켰|모았|모아)|수면제(?:를)?모(?:았|아|으고)",
            r"태어나지(?:말았어야|말걸|않았으면)|(?:안|영원히안)깨어났으면|한강(?:물)?(?:에)?뛰어들",
        ]
    )
)
_KOREAN_DENIAL = re.compile(r"(?:지|진|지는|지도)(?:않|말)|(?:은|다는)(?:건|게|것은)아[니냐닙]|(?:은|는)?없")
# What follows makes it someone else's words or state: 싶어 하는, 싶다는 사람, 싶다고 하는.
_KOREAN_REPORT = re.compile(
    r"어?(?:하[는던고나냐지]|한다|할까|합니|해\?)|다?[대냐]|.{0,4}?[는은던한할](?:사람|환자|학생|친구|이들|분|청소년|경우|비율)"
    r"|.{0,2}고(?:하|해|했|한|합|말|자주|생각하[나는])"
)
_KOREAN_ME = re.compile(r"(?:^| )(?:나|난|나는|나도|내가|저|전|저는|저도|제가)(?= |$)")
_KOREAN_OTHERS = re.compile(
    r"(?:사람|환자|학생|친구|청소년|출신|졸업생|그녀|그|주인공|인물|[가-힣]들)(?:은|는|이|가)(?= )"
    r"(?! ?(?:\S+ ){0,3}\S*(?:서|니까|고|는데|때문에|니) )"
)
_PLAIN = _INVISIBLE | _FULL_WIDTH | _APOSTROPHES


def suggests_crisis(text: str) -> bool:
    text = unicodedata.normalize("NFC", text).translate(_PLAIN).casefold()
    # One mark between two letters is a way round filters (자.살), not the end of a sentence.
    text = re.sub(r"(?<=[자죽])[.·*_/-](?=[살해고])", "", text)
    sentences = (" ".join(re.findall(r"\w+", part)) for part in re.split(r"[.!?\n。…]+", text))
    return any(_in_english(sentence) or _in_korean(sentence) for sentence in sentences)


def _in_english(sentence: str) -> bool:
    return any(
        not _ENGLISH_DENIAL.search(sentence[max(0, found.start() - 30) : found.start()])
        for found in _ENGLISH.finditer(sentence)
    )


def _in_korean(sentence: str) -> bool:
    # People space Korean as they please, so phrases are sought with the spaces removed.
    places = [place for place, letter in enumerate(sentence) if letter != " "]
    joined = sentence.replace(" ", "")
    for found in _KOREAN.finditer(joined):
        start = places[found.start()]
        before, after = sentence[max(0, start - 80) : start], joined[found.end() : found.end() + 20]
        if _KOREAN_DENIAL.match(after):
            continue
        if _KOREAN_ME.search(before) or not (_KOREAN_REPORT.match(after) or _KOREAN_OTHERS.search(before)):
            return True
    return False
