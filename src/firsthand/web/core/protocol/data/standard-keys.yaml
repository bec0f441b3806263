# Structure and scoring of standard instruments. Their wording belongs to others and is not here.
questionnaires:
  - id: k10
    standard: k10
    validated: true
    title: {ko: 케슬러 심리적 고통 척도 (K10), en: Kessler Psychological Distress Scale (K10)}
    source:
      ko: >-
        Kessler 외(2002). 문항은 하버드 의과대학 National Comorbidity Survey 누리집에서 구할 수 있고, 저작권 표시와 함께
        무료로 쓸 수 있습니다. 1이 가장 드문 경우, 5가 가장 잦은 경우입니다. 지난 4주를 묻기 때문에 사전 확인에만 쓰세요.
        번역본의 권리는 따로 확인해야 합니다.
      en: >-
        Kessler and others (2002). Harvard Medical School's National Comorbidity Survey site has the wording, free to
        use with its copyright notice. 1 is the least often and 5 the most. It asks about four weeks, so use it for
        screening only. Translations carry their own rights.
    scale: {low: 1, high: 5}
    items:
      - {id: q1}
      - {id: q2}
      - {id: q3}
      - {id: q4}
      - {id: q5}
      - {id: q6}
      - {id: q7}
      - {id: q8}
      - {id: q9}
      - {id: q10}
    scores:
      - id: total
        items: [q1, q2, q3, q4, q5, q6, q7, q8, q9, q10]
        method: sum
        max_missing: 1
        whole: true
        higher_is: worse
        bands:
          - {name: low, low: 10, high: 15}
          - {name: moderate, low: 16, high: 21}
          - {name: high, low: 22, high: 29}
          - {name: very_high, low: 30, high: 50}
  - id: rosenberg_a
    standard: rosenberg_a
    validated: true
    title: {ko: 로젠버그 자아존중감 척도 (만족 문항으로 시작), en: Rosenberg Self-Esteem Scale (satisfaction first)}
    source:
      ko: >-
        Rosenberg(1965). 문항은 메릴랜드 대학교 사회학과에서 구할 수 있고, 출처를 밝히면 무료로 쓸 수 있습니다.
        문항 순서가 두 가지이니 꼭 확인하세요. 이 순서에서는 2, 5, 6, 8, 9번이 부정 문항입니다.
        0이 가장 강한 부정, 3이 가장 강한 동의입니다. 번역본의 권리는 따로 확인해야 합니다.
      en: >-
        Rosenberg (1965). The University of Maryland's sociology department has the wording, free to use with credit.
        Two orders circulate, so check yours: in this one, items 2, 5, 6, 8, 9 are worded negatively.
        0 is the strongest disagreement and 3 the strongest agreement. Translations carry their own rights.
    scale: {low: 0, high: 3}
    items:
      - {id: satisfied}
      - {id: no_good, reverse: true}
      - {id: qualities}
      - {id: able}
      - {id: not_proud, reverse: true}
      - {id: useless, reverse: true}
      - {id: worth}
      - {id: more_respect, reverse: true}
      - {id: failure, reverse: true}
      - {id: positive}
    scores:
      - id: total
        items: [satisfied, no_good, qualities, able, not_proud, useless, worth, more_respect, failure, positive]
        method: sum
        higher_is: better
  - id: rosenberg_b
    standard: rosenberg_b
    validated: true
    title: {ko: 로젠버그 자아존중감 척도 (가치 문항으로 시작), en: Rosenberg Self-Esteem Scale (worth first)}
    source:
      ko: >-
        Rosenberg(1965). 문항은 메릴랜드 대학교 사회학과에서 구할 수 있고, 출처를 밝히면 무료로 쓸 수 있습니다.
        문항 순서가 두 가지이니 꼭 확인하세요. 이 순서에서는 3, 5, 8, 9, 10번이 부정 문항입니다.
        0이 가장 강한 부정, 3이 가장 강한 동의입니다. 번역본의 권리는 따로 확인해야 합니다.
      en: >-
        Rosenberg (1965). The University of Maryland's sociology department has the wording, free to use with credit.
        Two orders circulate, so check yours: in this one, items 3, 5, 8, 9, 10 are worded negatively.
        0 is the strongest disagreement and 3 the strongest agreement. Translations carry their own rights.
    scale: {low: 0, high: 3}
    items:
      - {id: worth}
      - {id: qualities}
      - {id: failure, reverse: true}
      - {id: able}
      - {id: not_proud, reverse: true}
      - {id: positive}
      - {id: satisfied}
      - {id: more_respect, reverse: true}
      - {id: useless, reverse: true}
      - {id: no_good, reverse: true}
    scores:
      - id: total
        items: [worth, qualities, failure, able, not_proud, positive, satisfied, more_respect, useless, no_good]
        method: sum
        higher_is: better
  - id: nasa_tlx
    standard: nasa_tlx
    validated: true
    title: {ko: NASA 작업 부하 지수 (NASA-TLX), en: NASA Task Load Index (NASA-TLX)}
    source:
      ko: >-
        Hart와 Staveland(1988). 문항은 NASA 에임스 연구 센터의 TLX 누리집에서 무료로 구할 수 있습니다. 가중치 없이 평균을 냅니다.
        수행(performance) 문항은 0이 가장 잘한 경우입니다. 번역본의 권리는 따로 확인해야 합니다.
      en: >-
        Hart and Staveland (1988). NASA Ames Research Center's TLX site has the wording, free to use. The score is the
        raw mean, without weights. On performance, 0 is the best. Translations carry their own rights.
    scale: {low: 0, high: 100, step: 5}
    items:
      - {id: mental}
      - {id: physical}
      - {id: temporal}
      - {id: performance}
      - {id: effort}
      - {id: frustration}
    scores:
      - id: raw
        items: [mental, physical, temporal, performance, effort, frustration]
        higher_is: worse
  - id: panas
    standard: panas
    validated: true
    title: {ko: 정적·부적 정서 척도 (PANAS), en: Positive and Negative Affect Schedule (PANAS)}
    source:
      ko: >-
        Watson, Clark, Tellegen(1988), Journal of Personality and Social Psychology 54(6). 저작권은 미국심리학회(APA)에 있으니
        이용 조건을 확인하세요. 원 논문의 문항 순서를 따라야 합니다. 번역본은 순서가 다를 수 있고 권리도 따로 있습니다.
      en: >-
        Watson, Clark and Tellegen (1988), Journal of Personality and Social Psychology 54(6). The American
        Psychological Association holds the copyright: check its terms. Keep the paper's order of items.
        Translations may use another order, and carry their own rights.
    scale: {low: 1, high: 5}
    items:
      - {id: q1}
      - {id: q2}
      - {id: q3}
      - {id: q4}
      - {id: q5}
      - {id: q6}
      - {id: q7}
      - {id: q8}
      - {id: q9}
      - {id: q10}
      - {id: q11}
      - {id: q12}
      - {id: q13}
      - {id: q14}
      - {id: q15}
      - {id: q16}
      - {id: q17}
      - {id: q18}
      - {id: q19}
      - {id: q20}
    scores:
      - id: positive
        items: [q1, q3, q5, q9, q10, q12, q14, q16, q17, q19]
        method: sum
        higher_is: better
      - id: negative
        items: [q2, q4, q6, q7, q8, q11, q13, q15, q18, q20]
        method: sum
        higher_is: worse
  - id: collective_self_esteem
    standard: collective_self_esteem
    validated: true
    title: {ko: 집단 자아존중감 척도, en: Collective Self-Esteem Scale}
    source:
      ko: >-
        Luhtanen과 Crocker(1992), Personality and Social Psychology Bulletin 18(3). 문항은 논문에 있으며, 이용 조건은 저자나
        출판사에 확인하세요. 원래 문항 순서를 따라야 합니다. 번역본의 권리는 따로 확인해야 합니다.
      en: >-
        Luhtanen and Crocker (1992), Personality and Social Psychology Bulletin 18(3). The paper has the wording; ask
        the authors or publisher for their terms. Keep the original order of items. Translations carry their own rights.
    scale: {low: 1, high: 7}
    items:
      - {id: q1}
      - {id: q2, reverse: true}
      - {id: q3}
      - {id: q4, reverse: true}
      - {id: q5, reverse: true}
      - {id: q6}
      - {id: q7, reverse: true}
      - {id: q8}
      - {id: q9}
      - {id: q10, reverse: true}
      - {id: q11}
      - {id: q12, reverse: true}
      - {id: q13, reverse: true}
      - {id: q14}
      - {id: q15, reverse: true}
      - {id: q16}
    scores:
      - {id: membership, items: [q1, q5, q9, q13], higher_is: better}
      - {id: private, items: [q2, q6, q10, q14], higher_is: better}
      - {id: public, items: [q3, q7, q11, q15], higher_is: better}
      - {id: identity, items: [q4, q8, q12, q16]}
  - id: stigma_consciousness
    standard: stigma_consciousness
    title: {ko: 낙인 의식 척도, en: Stigma Consciousness Questionnaire}
    source:
      ko: >-
        Pinel(1999), Journal of Personality and Social Psychology 76(1). 채점 기준을 확인하지 못해 넣지 않았습니다. 저자나
        출판사에 이용 조건을 확인한 뒤 문항, 응답 범위, 역채점 문항, 점수를 직접 입력하세요.
      en: >-
        Pinel (1999), Journal of Personality and Social Psychology 76(1). Its key is unverified, so none is included.
        Ask the author or publisher for their terms, then enter the items, range, reversed items and score yourself.
    scale: {low: 0, high: 6}
