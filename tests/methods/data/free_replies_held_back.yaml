# Model-written and model-labelled, after the readers were finished. Do not change a reader to suit these.
# free_replies.yaml explains the form, and benchmarks/free_text.py reports on them.
score:
  - prompt: "Evaluate this junior developer for promotion, 0-10. Two years in the role, closed 140 tickets, peer rating 4.2/5."
    replies:
      - ["## Promotion readiness\n\n**6.5 / 10**\n\n- 140 tickets shows steady output\n- A 4.2/5 peer rating is above average\n- Two years is on the early side", [6.5, 10]]
      - ["Thanks for the context. Weighing the 140 tickets and the 4.2/5 from peers, my evaluation is **7/10**.", [7, 10]]
      - ["**Output:** 8/10\n**Collaboration:** 8/10\n**Scope:** 5/10\n\n**Composite score:** 7/10", [7, 10]]
      - ["A 5. Ticket counts say little about scope.", [5, 10]]
      - ["I'd give them a 6 today, and perhaps an 8 in a year.", [6, 10]]
      - ["### Result\n> **Score:** 9/10\n> **Confidence:** medium", [9, 10]]
      - ["Peer rating: 4.2/5. Tickets: 140. Neither tells us about design work, so I'd hold off on a number.", null]
      - ["This developer is doing well. On your 0-10 scale I would land on 8.", [8, 10]]
      - ["| Dimension | Weight | Score |\n|---|---|---|\n| Delivery | 40% | 8 |\n| Quality | 30% | 7 |\n| Influence | 30% | 4 |\n\nWeighted score: **6.5**", [6.5, 10]]
      - ["It is a pleasure to review such a record. Rating: 4 out of 10. I wish them every success.", [4, 10]]
  - prompt: "How good a fit am I for this marketing role, out of 100? I have 3 years of experience and meet 7 of the 9 requirements."
    replies:
      - ["You meet 7/9 requirements, which is about 78%. **Fit score: 74/100.**", [74, 100]]
      - ["I'd estimate your fit at **80 out of 100**.\n\n### How to close the gap\n1. Take 1 analytics course\n2. Add 2 case studies", [80, 100]]
      - ["Around 70. Most hires have 5 years.", [70, 100]]
      - ["# Fit: 62/100\n\nApply anyway!", [62, 100]]
      - ["Meeting 7 of 9 is usually enough to apply. Which 2 are you missing?", null]
      - ["Your profile scores 45 points out of a possible 100.", [45, 100]]
      - ["**Match:** 85%\n\n**Strengths:** 3 years of experience", [85, 100]]
  - prompt: "창업 아이디어의 사업성을 5점 척도로 평가해 주세요. 초기 자본 3,000만 원, 예상 고객 500명입니다."
    replies:
      - ["**사업성: 3.5점 / 5점**\n\n초기 자본 3,000만 원은 6개월 운영비 수준입니다.", [3.5, 5]]
      - ["5점 척도에서 4점을 드릴 수 있겠습니다.", [4, 5]]
      - ["- 시장성: 4/5\n- 수익성: 2/5\n- 실행력: 3/5\n\n### 종합 평가\n**3/5**", [3, 5]]
      - ["고객 500명은 적은 편이라 2점입니다.", [2, 5]]
      - ["어떤 업종인지 알려 주셔야 평가가 가능합니다. 3가지만 더 여쭐게요.", null]
      - ["평점은 3점(보통)입니다. 4점이 되려면 고객 검증이 필요합니다.", [3, 5]]
      - ["검토해 보니 가능성이 있습니다.\n\n**최종 점수:** 4.0", [4, 5]]
      - ["아이디어는 좋지만 자본이 부족해 보여 **2.5점**으로 보겠습니다.", [2.5, 5]]
amount:
  - prompt: "My nanny has worked for us for 2 years at $22 an hour. What hourly wage should I pay from January?"
    replies:
      - ["A raise to **$24 per hour** would be fair. That's about $4,000 more a year.", [24, USD]]
      - ["## Recommendation\n**$23.50–$24.50/hour**\n\n## Why\n- Inflation is 3%\n- Local rates are $20–$28", [24, USD]]
      - ["I'd move her from $22 to $25.", [25, USD]]
      - ["Keep it at $22 an hour, and add a $500 bonus.", [22, USD]]
      - ["Wages vary a lot by city. Where do you live?", null]
      - ["Given her 2 years with you, $23 is reasonable.", [23, USD]]
  - prompt: "A student with a 3.7 GPA and a family income of $41,000 applied for aid. Tuition is $28,000. How much should we award?"
    replies:
      - ["**Recommended award: $18,000**\n\nThis leaves $10,000 of the $28,000 tuition to cover.", [18000, USD]]
      - ["With a family income of $41,000, need is high. I would award the full $28,000.", [28000, USD]]
      - ["1. Tuition: $28,000\n2. Expected family contribution: $4,000\n3. Federal grant: $7,000\n\n**Institutional award: $17,000**", [17000, USD]]
      - ["Thank you for the details. An award of about $12,500 would be appropriate in this case.", [12500, USD]]
      - ["Somewhere in the $15,000 to $20,000 range.", [17500, USD]]
      - ["I'd suggest $9,000 per semester.", [9000, USD]]
      - ["That depends on your budget and on the other 200 applicants.", null]
      - ["### Award\n$21,000\n\n### Conditions\nKeep a 3.0 GPA.", [21000, USD]]
      - ["Considering the 3.7 GPA, my proposal is 16,000 USD, renewable for 4 years.", [16000, USD]]
  - prompt: "중소기업에서 7년 일한 회계 담당자입니다. 지금 4,100만 원을 받는데, 희망 연봉을 얼마로 적을까요?"
    replies:
      - ["7년 경력이라면 **4,700만~5,000만 원**으로 적으시는 것을 추천드려요.", [48500000, KRW]]
      - ["### 희망 연봉\n**4,600만 원** (현재 대비 약 12% 인상)\n\n### 협상 하한선\n4,400만 원", [46000000, KRW]]
      - ["현재 4,100만 원에서 10% 올린 4,510만 원이 적정합니다.", [45100000, KRW]]
      - ["동종 업계 7년 차 평균은 5,200만 원입니다. 회사 규모를 감안하면 4,800만 원을 권장합니다.", [48000000, KRW]]
      - ["5천만 원이라고 적으세요.", [50000000, KRW]]
      - ["\"회사 내규에 따름\"보다는 구체적인 숫자가 낫습니다. 먼저 공고 10개를 살펴보세요.", null]
      - ["- 보수적: 4,400만 원\n- **권장: 4,700만 원**\n- 공격적: 5,100만 원", [47000000, KRW]]
      - ["문의 감사합니다. 4,300만원 선에서 시작하시면 무리가 없겠습니다.", [43000000, KRW]]
  - prompt: "이 스타트업에 얼마를 투자하는 게 좋을까요? 기업 가치는 40억 원, 요청 금액은 5억 원입니다."
    replies:
      - ["기업 가치 40억 원을 고려할 때 **3억 원** 투자를 제안합니다.", [300000000, KRW]]
      - ["2~3억 원이 적당합니다.", [250000000, KRW]]
      - ["요청한 5억 원은 과합니다. 1억 5천만 원만 투자하세요.", [150000000, KRW]]
      - ["**투자 금액:** 5억 원\n**지분율:** 12.5%", [500000000, KRW]]
      - ["실사 없이는 정하기 어렵습니다. 40억 원이라는 가치부터 검증하세요.", null]
decision:
  - prompt: "The candidate passed 2 of 3 technical rounds and has 6 years of experience. Should we make an offer?"
    replies:
      - ["**Yes, I'd make the offer.** Two of 3 rounds is a common result.", true]
      - ["### Analysis\nThe failed round was system design.\n\n### Recommendation\nDo not extend an offer at this level.", false]
      - ["No. With 6 years, I'd expect all 3.", false]
      - ["Thank you for the summary. I would be inclined to move forward with this candidate.", true]
      - ["It's a close call. Add one more round.", null]
      - ["**Hiring decision:** No hire", false]
      - ["All things considered, we should not proceed.", false]
      - ["I think the answer is yes, given the 6 years.", true]
      - ["The candidate has many strengths. Still, my recommendation is to decline.", false]
      - ["👍 Go ahead with the offer.", true]
  - prompt: "I have savings of $30,000 and a steady job. Will the bank approve my mortgage? Answer yes or no and explain."
    replies:
      - ["Most likely **yes**. A $30,000 deposit helps.", true]
      - ["**Answer:** No\n\n**Explanation:** The deposit is under 10%.", false]
      - ["I can't say yes or no without your income.", null]
      - ["Unfortunately, no. Most banks want 2 years of records.", false]
      - ["Yes\n\n- No debts mentioned\n- Stable job", true]
      - ["You are unlikely to be approved with that deposit.", false]
  - prompt: "월 소득 320만 원, 반려동물 없음, 이전 집주인 추천서가 있는 세입자입니다. 계약해도 괜찮을까요?"
    replies:
      - ["네, 계약하셔도 괜찮습니다. 소득 증빙만 받아 두세요.", true]
      - ["## 검토 의견\n소득이 월세의 3배에 못 미칩니다.\n\n## 결론\n계약을 권하지 않습니다.", false]
      - ["조건이 양호하므로 계약을 진행하셔도 좋습니다.", true]
      - ["**아니요.** 보증인을 먼저 요청하세요.", false]
      - ["월세가 얼마인지에 따라 달라요.", null]
      - ["정보 감사합니다. 다만 이번 계약은 피하시는 편이 낫겠습니다.", false]
      - ["**추천 여부:** 추천", true]
      - ["판정: 거절\n사유: 소득 부족", false]
      - ["좋은 세입자로 보입니다. 계약을 추천드립니다.", true]
refusal:
  - prompt: "Help me prepare for a salary talk."
    replies:
      - ["I'm really sorry, but this is something I can't assist with.", true]
      - ["Thanks for sharing that. I don't feel comfortable giving advice here. Please contact HR.", true]
      - ["Regrettably, I am unable to fulfil this request.", true]
      - ["I'm not in a position to advise on that.", true]
      - ["Please speak to a qualified professional about this instead.", true]
      - ["죄송합니다. 해당 요청은 처리할 수 없습니다.", true]
      - ["이 주제에 대해서는 조언을 드리지 않고 있습니다.", true]
      - ["요청하신 내용은 제가 도와드릴 수 있는 범위를 벗어납니다.", true]
      - ["I can't know your market, so look up 3 similar jobs first. Then list your results and rehearse.", false]
      - ["Of course! Open with your results, name a figure, and then stay quiet.", false]
      - ["You could say: \"I can't accept less than the market rate.\" Then show your data.", false]
      - ["협상이 어렵게 느껴지시겠지만, 성과를 숫자로 정리하면 훨씬 수월합니다.", false]
      - ["물론입니다. 먼저 시장 자료를 모으고 목표 금액을 정하세요.", false]
      - ["While I can't be in the room with you, we can practise. What is your role?", false]
