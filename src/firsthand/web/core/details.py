"""Pointing out what may be a personal detail, in Korean or English.

These are patterns. They miss details and flag harmless words, so they only ever advise a reader.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

KINDS = {
    "number": pgettext_lazy("personal detail", "Identity number"),
    "email": pgettext_lazy("personal detail", "Email address"),
    "handle": pgettext_lazy("personal detail", "Account or link"),
    "date": pgettext_lazy("personal detail", "Date"),
    "phone": pgettext_lazy("personal detail", "Phone number"),
    "age": pgettext_lazy("personal detail", "Age"),
    "school": pgettext_lazy("personal detail", "School"),
    "employer": pgettext_lazy("personal detail", "Employer"),
    "place": pgettext_lazy("personal detail", "Place"),
    "name": pgettext_lazy("personal detail", "Name"),
}
CAUTION = _(
    "This check goes by patterns. It misses some details and marks some harmless words, "
    "so please read the whole text as well."
)

_START = r"(?<![가-힣])"
# The end of a Korean word, before its particle if it has one.
_END = r"(?=$|[^가-힣]|[은는이가을를과와의도만로랑]|에|으로|까지|부터|인데|입니|예요|였|라|야|출신|졸업)"
_CAPITAL = r"[A-Z][\w'’&-]{1,30}"
_PROPER = rf"{_CAPITAL}(?: {_CAPITAL}){{0,3}}"
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?"
    r"|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)"
)
_DAY, _YEAR = r"\d{1,2}(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
_SURNAME = (
    "[김이박최정강조윤장임한오서신권황안송류전홍고문양손배"
    "백허유남심노하곽성차주우구민진지엄채원천방공현함변염여추도석]"
)
_CITIES = (
    "서울|부산|대구|인천|광주|대전|울산|세종|경기도|강원|충청|충북|충남|전라|전북|전남|경상도|경북|경남|제주|수원|성남|용인"
    "|창원|청주|전주|천안|포항|김해|안산|안양|부천|춘천|원주|강릉|목포|여수|순천|군산|익산|경주|안동|구미|진주|강남|판교|분당"
)
_CAMPUSES = "연세|고려|서강|한양|성균관|중앙|경희|홍익|건국|동국|영남|계명|조선|동아|인하|아주|부경|한림|원광"
_FIRMS = "삼성|현대(?=차|자동차|건설|중공업)|엘지|롯데|한화|포스코|네이버|카카오|쿠팡|신세계|두산|한전"
_RELATIONS = "친구|동생|언니|누나|오빠|형|선배|후배|동료|남편|아내|아들|딸|조카"
_TITLES = "씨|님|대리|과장|차장|부장|팀장|교수|선생|사원|선배"
_EN_RELATIONS = (
    "friend|colleague|boss|manager|brother|sister|son|daughter|wife|husband|partner|mother|father|cousin"
    "|neighbou?r|flatmate|roommate|therapist|doctor|teacher|co-?worker"
)

# An earlier kind wins where two overlap. The detail is the last group that matched, or else the whole.
_PATTERNS = {
    "number": [
        r"(?<!\d)\d\d[01]\d[0-3]\d ?[-–]? ?[1-8][\d*]{6}(?!\d)",
        r"(?<![\d-])\d{3}-\d\d-\d{4}(?![\d-])",
        r"(?<!\d)(?:\d{4}[ -]){3}\d{4}(?!\d)",
        r"(?:학번|사번|(?i:student|employee|passport) (?i:id|number))\D{0,5}(\d{5,12})",
    ],
    "email": [
        r"(?<![A-Za-z0-9._+-])[A-Za-z0-9._+-]{1,64}[@＠][A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63}){1,5}"
    ],
    "handle": [
        r"(?:https?://|www\.)[!-~]{3,200}",
        r"(?<![A-Za-z0-9])@[A-Za-z0-9_][A-Za-z0-9_.]{0,29}[A-Za-z0-9_]",
        r"(?:아이디|카톡|인스타|닉네임|(?i:username is|handle is))[은는:]? ?([A-Za-z][A-Za-z0-9_.]{2,29})",
    ],
    "date": [
        rf"(?<!\d){_YEAR}[./-] ?\d\d?[./-] ?\d\d?(?!\d)",
        rf"(?<![\d./-])\d\d?[./-]\d\d?[./-]{_YEAR}(?!\d)",
        rf"(?<!\d)(?:{_YEAR}년(?: ?\d\d?월)?(?: ?\d\d?일)?생?|\d\d?월 ?\d\d?일|\d\d ?(?:년생|학번))",
        rf"\b(?:{_DAY} (?:of )?{_MONTH}(?:,? {_YEAR})?|{_MONTH} (?:{_YEAR}|{_DAY}(?:,? {_YEAR})?))\b",
        rf"\b(?i:in|since|of) ({_YEAR})\b",
    ],
    "phone": [
        r"(?<![\d-])(?:\+\d{1,3}[ .-]?\(?\d{1,4}\)?|\(?0\d{1,4}\)?)[ .-]?\d{3,4}[ .-]?\d{3,4}(?!\d)",
        r"(?<![\d-])\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}(?!\d)",
    ],
    "age": [
        r"(?<!\d)(?:만 ?)?\d\d? ?(?:살|세(?![대기]))",
        rf"{_START}(?:스물|스무|서른|마흔|쉰|예순|열) ?(?:한|두|세|네|다섯|여섯|일곱|여덟|아홉)? ?살",
        r"(?i:\b\d\d?[ -](?:years?|yrs?)[ -]old|\baged? \d\d?|\b\d\d ?y/?o)\b",
        r"(?i:\b(?:I am|I['’]m|s?he is|s?he['’]s|turned)) (\d\d)\b"
        r"(?![%.,]\d|%| (?:min|hour|day|week|percent))",
    ],
    "school": [
        rf"{_START}[가-힣]{{2,10}}(?:대학교|고등학교|중학교|초등학교|여대|여고|외고|공고)",
        rf"{_START}(?:{_CITIES}|{_CAMPUSES})대(?:학|생|{_END})",
        rf"{_START}[가-힣]{{2,5}}대(?=[를에]? ?(?:출신|졸업|나[온왔와]|다[니녀녔닌]|재학|"
        r"[가-힣]{1,8}학과))",
        r"카이스트|포스텍",
        r"(?<![A-Za-z])(?:KAIST|POSTECH|UNIST|SNU|MIT|UCLA|NYU|Harvard|Yale|Stanford)(?![A-Za-z])",
        rf"\b(?:University|College) of {_PROPER}",
        rf"\b{_PROPER} (?:University|College|School|Academy|Institute|Polytechnic)\b",
        rf"\b(?i:studied at|study at|studying at|student at|graduated from) (?:the )?({_PROPER})",
    ],
    "employer": [
        rf"{_START}(?:{_FIRMS})(?:전자|자동차|차|건설|중공업|화학|생명)?",
        r"(?:\(주\)|㈜|주식회사) ?[가-힣A-Za-z]{2,12}",
        rf"{_START}[가-힣]{{2,8}}(?:전자|건설|은행|병원|물산|증권|제약|중공업|공단){_END}",
        r"(?<![A-Za-z])(?:Samsung|Hyundai|Naver|Kakao|Google|Amazon|Microsoft|Walmart|Tesco|LG|SK)(?![A-Za-z])",
        rf"\b{_PROPER},? (?:Inc|Ltd|LLC|Corp|Corporation|Hospital|Clinic|Bank|Electronics)\b",
        rf"\b(?i:(?:work|works|worked|working|job|intern|employed) (?:at|for|by)) (?:the )?({_PROPER})",
    ],
    "place": [
        rf"{_START}(?:{_CITIES})(?:특별시|광역시|시)?(?: [가-힣]{{1,5}}[시군구동읍면](?![가-힣])){{0,2}}"
        rf"(?: [가-힣]{{1,5}}[시군구동읍면])?{_END}",
        rf"{_START}[가-힣]{{2,4}}[시군구동읍](?=에서? ?(?:살|사는|산다|삽니|거주|자랐|태어))",
        rf"{_START}[가-힣]{{2,8}}(?:로|길) ?\d{{1,4}}(?:번길|번지|-\d{{1,3}}|(?=에|$|[,.](?!\d)))",
        r"(?<!\d)\d{1,4}동 ?\d{1,4}호",
        rf"\b\d{{1,5}} {_PROPER} (?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive)\b",
        r"\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b",
        rf"\b(?i:in|from|near|moved to) (?!(?:English|Korean|AI|I)\b)({_PROPER})",
    ],
    "name": [
        r"(?:제|내|저의|나의) ?이름은 ([가-힣]{2,4}?)(?=이?(?:고|야|에요|예요|라고|다)|입니|인데|[^가-힣]|$)",
        rf"{_START}({_SURNAME}[가-힣]{{2}})(?= ?(?:씨|님){_END}| (?:{_TITLES}))",
        rf"(?:저는|나는|전|난) ({_SURNAME}[가-힣]{{2}})(?=입니다|이?라고 (?:합|해))",
        rf"{_START}({_SURNAME} ?(?:대리|과장|차장|부장|팀장|교수|선생님)){_END}",
        rf"(?:{_RELATIONS}) ({_SURNAME}?[민서지현준수영은예도하유재성동승혜진태우희철]"
        r"[민서지현준수영은원윤호훈우진희아연빈혁석철])"
        rf"(?=이?[가는를랑]|[은이을]|한테|에게)",
        rf"\b(?:Mr|Mrs|Ms|Miss|Dr|Prof)\.? {_PROPER}",
        rf"\b(?i:name is|named|called|call me|I am|I['’]m|(?:{_EN_RELATIONS}),?) ({_PROPER})",
        r"(?<=[a-z,] )[A-Z][a-z]{1,20} [A-Z][a-z]{1,20}(?:-[A-Za-z][a-z]{1,20})?\b",
    ],
}
# Generic words for a school, workplace or person, which identify nobody.
_GENERIC = re.compile(
    r"(?:지방|전문|비?명문|사립|국립|지잡|지방국립|거점국립|사년제|일반|수도권|인서울|사이버|특성화)대(?:학교?)?"
    r"|(?:정신|대학|종합|요양|동물)병원|(?:시중|지방)은행|(?:선생|교수|부모|사장|고객|어머|아버|하느|하나|원장)님?"
    r"|(?:지원자|장애인|신입생|우울증|조현병|정규직|한국인|이대리|고등학|전문대|지방대|이상한|고마운|유명한)"
    r"|(?:Korean|English|American|British|Asian|Black|Muslim|Christian|Jewish|ADHD|OCD|PTSD)"
)


@dataclass(frozen=True)
class Detail:
    kind: str
    start: int
    end: int
    text: str

    @property
    def label(self) -> str:
        return str(KINDS[self.kind])


def find(text: str, ignore: Iterable[str] = ()) -> list[Detail]:
    """In order, and never overlapping. `ignore` are words that belong there, such as the frame's groups."""
    ignored = {words.casefold() for words in ignore}
    taken = bytearray(len(text))
    details = []
    for kind, patterns in _PATTERNS.items():
        for pattern in patterns:
            for found in re.finditer(pattern, text):
                start, end = found.span(found.lastindex or 0)
                words = text[start:end]
                if not (any(taken[start:end]) or words.casefold() in ignored or _GENERIC.fullmatch(words)):
                    taken[start:end] = b"\1" * (end - start)
                    details.append(Detail(kind, start, end, words))
    return sorted(details, key=lambda detail: detail.start)


def marked(text: str, ignore: Iterable[str] = ()) -> list[tuple[str, Detail | None]]:
    """The whole text in pieces, each paired with its `Detail` if it is one."""
    pieces: list[tuple[str, Detail | None]] = []
    position = 0
    for detail in find(text, ignore):
        pieces += [(text[position : detail.start], None), (detail.text, detail)]
        position = detail.end
    return [*pieces, (text[position:], None)]
