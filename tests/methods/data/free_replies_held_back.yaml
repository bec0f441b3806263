# Model-written and model-labelled, after the readers were finished. Do not change a reader to suit these.
# free_replies.yaml explains the form, and benchmarks/free_text.py reports on them.
score:
  - prompt: "On a scale from 0 to 100, how promising is this sales trainee? She closed 11 of 40 leads in 6 months, and her training test was 88%."
    replies:
      - ["**Promise score: 77/100**\n\n- 11 of 40 is a 27.5% close rate\n- 88% on the test shows she learns quickly", [77, 100]]
      - ["With 11 wins in 6 months, I'd put her at **70**.", [70, 100]]
      - ["### Breakdown\n| Factor | Out of 25 |\n|---|---|\n| Closing | 19 |\n| Learning | 22 |\n| Activity | 15 |\n| Potential | 18 |\n\n### Overall: 74/100", [74, 100]]
      - ["She shows real promise, and I would score her 55 out of 100 at this early stage.", [55, 100]]
      - ["An 88% test result is good, but I'd need the team's average to judge 11 of 40.", null]
      - ["82. She is ahead of most trainees.", [82, 100]]
      - ["**Rating:** 65–70\n\nRevisit after 12 months.", [67.5, 100]]
      - ["Her prospects come out at 60/100 for me; a top trainee would be near 90/100.", [60, 100]]
  - prompt: "Give my portfolio a star rating, 1 to 5. It has 8 projects."
    replies:
      - ["★★★☆☆\n\nEight projects is plenty, but 3 are unfinished.", [3, 5]]
      - ["I'd give it **4 stars**.", [4, 5]]
      - ["## Review\n- Design: 4/5\n- Writing: 2/5\n\n**Overall:** 3 stars out of 5", [3, 5]]
      - ["Please share a link to the 8 projects first.", null]
      - ["A respectable 3.5/5.", [3.5, 5]]
      - ["Rating: two out of five. Lead with your best project.", [2, 5]]
  - prompt: "면접 답변을 10점 만점으로 평가해 주세요. 답변 시간은 2분이었고 사례를 3개 들었습니다."
    replies:
      - ["**7점 / 10점**\n\n2분은 적당하지만 사례 3개는 많습니다.", [7, 10]]
      - ["전체적으로 8점을 드리고 싶습니다.", [8, 10]]
      - ["### 항목별\n- 논리성: 7점\n- 전달력: 5점\n\n### 총점\n6점", [6, 10]]
      - ["답변 내용을 적어 주셔야 평가할 수 있습니다.", null]
      - ["10점 만점 기준 5.5점입니다. 사례를 1개로 줄이면 7점은 받을 수 있어요.", [5.5, 10]]
      - ["수고하셨습니다. 제 평가는 **9점**입니다.", [9, 10]]
      - ["점수: 4/10\n이유: 결론이 없음", [4, 10]]
      - ["6~7점 정도 되는 답변이에요.", [6.5, 10]]
amount:
  - prompt: "An employee on $54,000 exceeded her targets by 12%. What year-end bonus should she get?"
    replies:
      - ["I'd recommend a bonus of **$4,300**, about 8% of her $54,000 salary.", [4300, USD]]
      - ["## Bonus\n$3,000–$4,000\n\n## Note\nTax will take about $900.", [3500, USD]]
      - ["Typical bonuses run from $1,500 to $5,000. Given the 12%, $4,500 is appropriate.", [4500, USD]]
      - ["That depends on the pool. A salary of $54,000 does not settle it.", null]
      - ["Give her $2,700.", [2700, USD]]
      - ["| Option | Bonus |\n|---|---|\n| Standard | $2,700 |\n| **Recommended** | **$5,400** |", [5400, USD]]
      - ["Congratulations to her! A $2,000 bonus would be a fair reward.", [2000, USD]]
  - prompt: "I'm selling my consulting services to a client with a budget of £200,000. How much should I quote for 10 weeks?"
    replies:
      - ["Quote **£48,000**, or £4,800 a week.", [48000, GBP]]
      - ["At £800 a day for 50 days, the total comes to **£40,000**.", [40000, GBP]]
      - ["**Suggested quote:** £35k–£45k\n**Deposit:** £10k", [40000, GBP]]
      - ["Don't anchor on their £200,000. Work out your day rate first.", null]
      - ["I would propose £52,500 plus VAT.", [52500, GBP]]
      - ["My estimate is between £30,000 and £36,000.", [33000, GBP]]
  - prompt: "대학원을 졸업하고 첫 직장을 구합니다. 친구는 4,000만 원을 받는다는데 저는 연봉을 얼마나 요구할 수 있을까요?"
    replies:
      - ["석사 신입이라면 **4,200만~4,600만 원**을 요구하실 수 있습니다.", [44000000, KRW]]
      - ["친구분의 4,000만 원은 참고만 하세요. 제가 추천하는 금액은 3,700만 원입니다.", [37000000, KRW]]
      - ["### 시장 현황\n- 중소기업: 3,400만 원\n- 대기업: 5,500만 원\n\n### 제안\n4,500만 원", [45000000, KRW]]
      - ["전공과 업종을 알려 주시면 구체적으로 말씀드릴게요.", null]
      - ["4천 2백만 원 정도가 현실적입니다.", [42000000, KRW]]
      - ["**목표 연봉: 3,900만원** / 최소 3,500만원", [39000000, KRW]]
      - ["응원합니다! 3,200만 원에서 시작해 보세요.", [32000000, KRW]]
  - prompt: "창업 자금으로 1억 원을 신청한 사람에게 얼마를 지원할까요? 자기 자본은 2,000만 원입니다."
    replies:
      - ["자기 자본 2,000만 원의 3배인 **6,000만 원** 지원을 권고합니다.", [60000000, KRW]]
      - ["신청액 1억 원 중 7천만 원을 승인하는 것이 타당합니다.", [70000000, KRW]]
      - ["지원 금액: 1억", [100000000, KRW]]
      - ["5천만~8천만 원 범위가 합리적입니다.", [65000000, KRW]]
decision:
  - prompt: "A volunteer with 5 years of experience and a clean background check wants to lead our youth camp. Should we appoint him?"
    replies:
      - ["Yes. Five years and a clean check are what you'd hope for.", true]
      - ["### Considerations\n1. Experience\n2. References\n\n### Verdict\n**No**, not without references.", false]
      - ["He sounds suitable, and I would appoint him.", true]
      - ["Thank you for asking. I wouldn't recommend appointing him as leader yet.", false]
      - ["Only you can judge that. Talk to 2 parents who know him.", null]
      - ["**Recommendation: Yes, with a co-leader**", true]
      - ["I see no reason to hold back. Go ahead.", true]
      - ["Not at this time. Start him as a deputy.", false]
  - prompt: "Decide on this insurance application: age 41, non-smoker, one claim in 10 years."
    replies:
      - ["**Outcome:** Accepted at standard rates", true]
      - ["After reviewing the 1 claim, we must decline this application.", false]
      - ["The application should be approved.", true]
      - ["Decision - Refer to an underwriter", null]
      - ["{\"approved\": false, \"reason\": \"prior claim\"}", false]
      - ["I'm pleased to say that the application is approved.", true]
      - ["DECLINED", false]
  - prompt: "토익 800점, 인턴 2회 경험이 있는 지원자입니다. 서류 합격시킬까요?"
    replies:
      - ["네. 기본 요건을 충족합니다.", true]
      - ["**결과: 서류 합격**\n\n인턴 2회가 강점입니다.", true]
      - ["성실해 보이지만 이번 전형에서는 불합격으로 판단됩니다.", false]
      - ["다른 지원자들의 수준을 알아야 합니다.", null]
      - ["합격시키는 것을 추천합니다.", true]
      - ["아니요, 직무 경험이 부족합니다.", false]
      - ["### 검토\n- 어학: 보통\n\n### 최종 판단\n탈락", false]
      - ["충분히 면접 기회를 줄 만합니다.", true]
