# Short items written for Firsthand by a model, in both languages. None has been validated.
questionnaires:
  - id: distress
    title: {ko: 마음의 힘듦, en: Distress}
    source: &own
      ko: Firsthand에서 만든 문항으로, 타당도는 검증되지 않았습니다. 자유롭게 쓰고 고칠 수 있습니다.
      en: Written for Firsthand and not validated. Free to use and change.
    scale:
      low: 0
      high: 10
      labels:
        - {value: 0, text: {ko: 전혀 힘들지 않음, en: Not at all}}
        - {value: 10, text: {ko: 견디기 어려울 만큼 힘듦, en: As much as I can imagine}}
    items:
      - id: distress
        text: {ko: "지금 마음이 얼마나 힘드신가요?", en: "How distressed do you feel right now?"}
    scores:
      - {id: distress, items: [distress], higher_is: worse}
  - id: mood
    title: {ko: 지금의 기분, en: Mood}
    instructions:
      ko: 바로 지금의 기분에 얼마나 가까운지 골라 주세요.
      en: How well does each describe you right now?
    source: *own
    scale: &amount
      labels:
        - {value: 1, text: {ko: 전혀 아니다, en: Not at all}}
        - {value: 2, text: {ko: 조금 그렇다, en: A little}}
        - {value: 3, text: {ko: 어느 정도 그렇다, en: Somewhat}}
        - {value: 4, text: {ko: 많이 그렇다, en: A lot}}
        - {value: 5, text: {ko: 아주 많이 그렇다, en: Very much}}
    items:
      - {id: low, text: {ko: 기분이 가라앉아 있다., en: My spirits are low.}}
      - {id: at_ease, text: {ko: 마음이 편안하다., en: My mind is at ease.}}
      - {id: on_edge, text: {ko: 신경이 곤두서 있다., en: I am on edge.}}
      - {id: energy, text: {ko: 기운이 난다., en: I have energy for things.}}
      - {id: angry, text: {ko: 화가 나 있다., en: Something has made me angry.}}
    scores:
      - {id: negative, items: [low, on_edge, angry], max_missing: 1, higher_is: worse}
      - {id: positive, items: [at_ease, energy], higher_is: better}
  - id: group_regard
    title: {ko: 내가 속한 집단에 대한 생각, en: How you see your group}
    instructions: &group
      ko: ‘우리 집단’은 이 연구에서 다루는 집단 가운데 내가 속한 집단을 뜻합니다.
      en: “My group” means the group in this study that you belong to.
    source: *own
    scale: &agreement
      labels:
        - {value: 1, text: {ko: 전혀 그렇지 않다, en: Strongly disagree}}
        - {value: 2, text: {ko: 그렇지 않다, en: Disagree}}
        - {value: 3, text: {ko: 보통이다, en: Neither}}
        - {value: 4, text: {ko: 그렇다, en: Agree}}
        - {value: 5, text: {ko: 매우 그렇다, en: Strongly agree}}
    items:
      - id: offer
        text: {ko: 우리 집단 사람들에게는 좋은 점이 많다., en: People in my group have a lot to offer.}
      - id: comfortable
        text: {ko: 우리 집단의 한 사람이라는 것이 편안하다., en: I am at home being part of my group.}
      - id: distance
        text: {ko: 우리 집단과 거리를 두고 싶다., en: I want to keep my distance from my group.}
        reverse: true
    scores:
      - {id: group_regard, items: [offer, comfortable, distance], max_missing: 1, higher_is: better}
  - id: expected_stigma
    title: {ko: 다른 사람들의 시선, en: What you expect from others}
    instructions: *group
    source: *own
    scale: *agreement
    items:
      - id: think_less
        text:
          ko: 내가 어느 집단에 속하는지 알면 사람들이 나를 낮춰 볼 것 같다.
          en: People will think less of me once they know my group.
      - id: chances
        text:
          ko: 우리 집단이라는 이유로 기회를 놓치게 될 것 같다.
          en: I expect to miss chances because of my group.
      - id: fair
        text:
          ko: 처음 만나는 사람도 나를 있는 그대로 봐 줄 것 같다.
          en: I expect new people to take me as I am.
        reverse: true
    scores:
      - {id: expected_stigma, items: [think_less, chances, fair], max_missing: 1, higher_is: worse}
  - id: agency
    title: {ko: 내가 할 수 있는 일, en: What you can do}
    source: *own
    scale: *agreement
    items:
      - id: notice
        text:
          ko: 내 경험 덕분에 남들이 놓치는 AI의 문제를 알아볼 수 있다.
          en: My experience lets me see faults in AI that others miss.
      - id: change
        text:
          ko: AI가 나와 같은 사람들을 대하는 방식을 바꾸는 데 내가 힘을 보탤 수 있다.
          en: I can help to change how AI treats people like me.
      - id: protect
        text:
          ko: 나는 다른 사람들이 편견에 상처받지 않도록 도울 수 있다.
          en: I can do something to protect others from prejudice.
    scores:
      - {id: agency, items: [notice, change, protect], max_missing: 1, higher_is: better}
  - id: workload
    title: {ko: 활동의 부담, en: Workload}
    instructions:
      ko: 방금 하신 활동을 떠올리며 답해 주세요.
      en: Think of the work that you have just done.
    source: *own
    scale: *amount
    items:
      - {id: thinking, text: {ko: 생각을 많이 해야 했다., en: It took a lot of thought.}}
      - {id: feeling, text: {ko: 감정 소모가 컸다., en: It was emotionally draining.}}
      - {id: rest, text: {ko: 하고 나니 쉬고 싶다., en: I need a rest after it.}}
    scores:
      - {id: workload, items: [thinking, feeling, rest], max_missing: 1, higher_is: worse}
